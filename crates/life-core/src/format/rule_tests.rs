//! Patterns that bring their rule, zip files, and MCell.

use std::io::{Cursor, Write};

use super::*;
use crate::document::Document;

use crate::pattern::{Pattern, Point};
use crate::testing::document;

const TABLE: &str = "n_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n";
const PATTERN: &str = "x = 1, y = 1, rule = Grow:T9,9\no!\n";

fn zipped(files: &[(&str, &str)]) -> Result<Loaded, ReadError> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    Document::read(&archive.finish().unwrap().into_inner()[..], "", None)
}

#[test]
fn a_rule_that_came_with_its_pattern_is_written_with_it() {
    let inline = document(&format!("{PATTERN}@RULE Grow\n@TABLE\n{TABLE}"));
    let from_zip =
        zipped(&[("rules/Grow.table", TABLE), ("readme.txt", "Hello"), ("a.lua", ""), ("a.rle", PATTERN)]).unwrap();
    assert_eq!((inline.comments.as_str(), from_zip.warnings), ("", Vec::new()));
    for read in [inline, from_zip.document] {
        let mut universe = document(&read.to_shared_text().unwrap().0).universe();
        universe.advance(3).unwrap();
        assert_eq!(universe.pattern(), Pattern::from_cells((0..4).map(|x| (x, 0))));
        assert!(read.write(std::io::sink(), Format::Macrocell).unwrap()[0].to_string().contains("the rule file"));
    }
}

#[test]
fn a_rule_that_the_pattern_does_not_name_stays_a_comment() {
    assert!(document(&format!("x = 1, y = 1\no!\n@RULE Grow\n@TABLE\n{TABLE}")).comments.starts_with("@RULE Grow"));
}

#[test]
fn a_zip_says_what_is_wrong_with_it() {
    let fault = |files: &[(&str, &str)]| zipped(files).unwrap_err().to_string();
    assert!(fault(&[("a.lua", "")]).contains("no pattern; a script in a zip is never run"));
    assert!(fault(&[("Grow.table", TABLE)]).contains("holds rules, but no pattern"));
    assert!(fault(&[("a.rle", PATTERN)]).starts_with("a.rle: line 1: rule \"Grow:T9,9\""));
    assert!(Document::read(&b"PK\x03\x04 and no more"[..], "", None).unwrap_err().to_string().contains("zip"));
    let several = zipped(&[("more/a.rle", "3o!"), ("b.rle", "2o!")]).unwrap();
    assert!(
        several.warnings[0].to_string().contains("only b.rle") && several.document.pattern.population() == 2u8.into()
    );
}

#[test]
fn mcell_is_centred_on_its_board_and_other_games_are_refused_by_name() {
    let read =
        document("#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x8\n#WRAP 1\n#D Hello\n#L A.aA$2\n#L jB");
    let cells = Pattern::from_states([(0, 0, 1), (2, 0, 25), (0, 1, 1), (1, 1, 1)]);
    assert_eq!((read.rule.to_string(), read.comments), ("345/2/30:T10,8".into(), "Hello".into()));
    assert_eq!(read.pattern, cells.translated(&Point::new(-1, -1)));
    let other = "#GAME Special rules\n#RULE Aggregation\n#L A";
    assert!(format!("#MCell\n{other}").parse::<Document>().unwrap_err().to_string().contains("\"Special rules\""));
    assert_eq!(document(&format!("#MCell\n#GOLLY WireWorld\n{other}")).rule.to_string(), "WireWorld");
}

#[test]
fn a_catagolue_address_gives_the_cells_and_the_rule() {
    let read = |text: &str| Document::read(text.as_bytes(), "", None).unwrap();
    assert!(!read("xq5_27").names_rule);
    for text in ["xq5_27/b3s2-i34q", "https://catagolue.hatsya.com/object/xq5_27/b3s2-i34q?committed=1"] {
        let loaded = read(text);
        assert_eq!((loaded.document.rule.name(), loaded.names_rule), (Some("tlife"), true));
        assert_eq!(loaded.document.apgcode(), loaded.apgcode);
    }
}

#[test]
fn old_files_place_their_cells() {
    let cells = Pattern::from_cells([(-1, 4), (0, 4)]);
    for text in ["x=2, y=1, h=-1, v=4, rule=B3/S23\n2o!", "#R -1 4\n0 0\n1 0", "#Life 1.02\n-1 4\n0 4"] {
        assert_eq!(document(text).pattern, cells, "{text}");
    }
}
