//! Reading and writing.

use std::path::{Path, PathBuf};
use std::{fs, io};

use proptest::prelude::*;

use super::*;
use crate::document::Document;
use crate::pattern::{Pattern, Point, Rect, Soup};
use crate::rule::Rule;
use crate::testing::{any_pattern, document, seeded};
use num_bigint::BigInt;

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")
}

fn written(document: &Document, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(&mut bytes, format).unwrap();
    bytes
}

fn fault(text: &str) -> String {
    text.parse::<Document>().unwrap_err().to_string()
}

#[test]
fn every_case_is_read_as_the_table_says() {
    let table = fs::read_to_string(cases().join("expected.tsv")).unwrap();
    for row in table.lines().skip(1) {
        let [name, outcome, figures @ .., _note] = &row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let read = Document::read(fs::File::open(cases().join(name)).unwrap(), name, None);
        assert_eq!(
            read.as_ref().map_or("error", |read| if read.warnings.is_empty() { "ok" } else { "warn" }),
            *outcome,
            "{name}"
        );
        if let Ok(Loaded { document, .. }) = read {
            let (mut universe, bounds) = (document.universe(), document.pattern.bounds());
            universe.advance(100).unwrap();
            let [width, height] = [Rect::width, Rect::height].map(|side| bounds.map_or(BigInt::ZERO, side).to_string());
            assert_eq!(
                [document.pattern.population().to_string(), width, height, universe.pattern().population().to_string()],
                figures,
                "{name}"
            );
        }
    }
    assert_eq!(table.lines().count() - 1, 97);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_format_gives_back_what_it_can_hold(
        (states, pattern) in prop_oneof![Just(2u16), Just(2), 3..=256u16].prop_flat_map(|states| (Just(states), any_pattern((states - 1) as u8))),
        generation: u64,
        far in prop::sample::select(vec![0i64, 1 << 61, -(1 << 40)]),
    ) {
        let mut original = Document::new(pattern.translated(&Point::new(far, -far)), format!("23/36/{states}").parse().unwrap());
        (original.generation, original.name, original.comments) = (generation.into(), Some("A name".into()), "One\n\n  two".into());
        let read_back = |format: Format| {
            let (mut bytes, name) = (Vec::new(), format!("file.{}.gz", format.extension().unwrap()));
            original.write_gzipped(&mut bytes, format).unwrap();
            Document::read(&bytes[..], &name, None).unwrap().document
        };
        prop_assert_eq!(&read_back(Format::Rle), &original);
        prop_assert_eq!(&read_back(Format::Macrocell), &original);
        let alive = original.pattern.in_state(1);
        prop_assert!(read_back(Format::Life106).pattern == alive);
        prop_assert!(read_back(Format::Cells).pattern == alive.placed_at(&Point::default()));
        prop_assert!(read_back(Format::Txt).pattern == alive.placed_at(&Point::default()));
        prop_assert_eq!(read_back(Format::Cells).comments, original.comments);
    }

    #[test]
    fn an_apgcode_gives_back_its_cells(pattern in any_pattern(1)) {
        let cells: Vec<_> = pattern.cells(usize::MAX).unwrap().into_iter().map(|(x, y, _)| (x, y)).collect();
        prop_assume!(!cells.is_empty());
        let code = format!("xp2_{}", apgcode::encode(&cells));
        prop_assert!(document(&code).pattern == pattern.placed_at(&Point::default()));
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    /// The quick twin of the fuzz target.
    #[test]
    fn a_damaged_file_is_read_or_refused(
        file: prop::sample::Index,
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[0-9]{1,20}|[bo$!#.*=,xy \n\r-]{0,3}|\\PC"), 1..5),
    ) {
        static FILES: std::sync::LazyLock<Vec<Vec<u8>>> = std::sync::LazyLock::new(|| {
            let mut paths: Vec<_> = fs::read_dir(cases()).unwrap().map(|file| file.unwrap().path()).collect();
            paths.sort();
            paths.iter().map(|path| fs::read(path).unwrap()).filter(|bytes| !bytes.is_empty() && bytes.len() < 2000).collect()
        });
        let mut bytes = file.get(&FILES).clone();
        for (place, length, text) in damage {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..(start + length).min(bytes.len()), text.bytes());
        }
        match Document::read(&bytes[..], "", None) {
            Ok(Loaded { document, .. }) if document.pattern.tree().tile_count() < 1000 => {
                let again = Document::read(&written(&document, Format::Macrocell)[..], "", None).unwrap().document;
                prop_assert!((again.pattern, again.rule) == (document.pattern, document.rule));
            }
            Ok(_) => {}
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}

#[test]
fn rle_is_written_in_the_standard_form() {
    let glider = document("#N Glider\n#O Richard Guy\n#C Small\n#CXRLE Pos=-1,5 Gen=7\nx = 3, y = 3\nbo$2bo$3o!");
    let expected =
        "#CXRLE Pos=-1,5 Gen=7\n#N Glider\n#O Richard Guy\n#C Small\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
    assert_eq!(String::from_utf8(written(&glider, Format::Rle)).unwrap(), expected);
    let long = written(&document(&format!("{}!", "12o345b".repeat(100))), Format::Rle);
    assert!(
        String::from_utf8(long)
            .unwrap()
            .lines()
            .all(|line| line.len() <= 70 && !line.ends_with(['1', '2', '4', '5']) || line.contains('='))
    );
}

#[test]
fn text_stays_text() {
    let mut hostile = document("3o!");
    (hostile.name, hostile.comments) = (Some("a\nx = 9, y = 9\r9o!\u{1b}[2J".into()), "b\r9o!\u{2028}Name: c".into());
    assert_eq!(written(&hostile, Format::Life106), b"#Life 1.06\n0 0\n1 0\n2 0\n");
    for format in [Format::Rle, Format::Cells, Format::Macrocell] {
        let read = Document::read(&written(&hostile, format)[..], "", None).unwrap().document;
        assert!(read.pattern == hostile.pattern && read.name.unwrap().starts_with("a x = 9"), "{format}");
    }
    assert_eq!(document("#N a\u{9b}2Jb\u{c}c\n3o!").name.as_deref(), Some("a 2Jb c"));
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    let faults = [
        ("x = 3, y = 3\nbo$\n2b?o!", "line 3: '?' has no meaning in RLE data (column 3)"),
        ("x = 3, y = 3\n0o!", "line 2: a run's count is 0"),
        ("x = 3, y = 3, rule = /2/3\nC!", "line 2: a cell is in state 3"),
        ("x = 1, y = 1, rule = M0,1,2\no!", "16 numbers"),
        ("[M2]\n*$\n4 1 0 0 3", "line 3: node 2 refers to node 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 2 has level 5, but its child 1 has level 3"),
        ("[M2]\n100000 0 0 0 0", "level 100000 is outside the limits"),
        ("#MCell 4.20\n#GAME 1-D binary\n#L A", "\"1-D binary\" is not supported"),
        ("yl144_1_16_afb5f3db", "not an apgcode that holds cells"),
        (&"4000000000000000000o$".repeat(1001), "too large"),
        (&format!("#CXRLE Gen={}\no!", "7".repeat(1_000_000)), "line 1: Gen"),
    ];
    for (text, expected) in faults {
        assert!(fault(text).contains(expected), "{}", fault(text));
    }
}

#[test]
fn huge_sizes_cost_nothing_and_absurd_files_are_refused() {
    let huge = "1000000000000000000";
    assert!(document(&format!("x = {huge}, y = {huge}\nbo$2bo$3o!")).pattern == document("bo$2bo$3o!").pattern);

    assert_eq!(document("3b4000000000000000000o$2o!").pattern.population(), 4_000_000_000_000_000_002u64.into());

    let apart = document("o1000000000bo!");
    assert!(matches!(apart.write(io::sink(), Format::Txt), Err(WriteError::TooLarge(_, Some(Format::Rle)))));
    let ends = Document::new(Pattern::from_cells([(-(1 << 62), 1 << 62), (1 << 62, -(1 << 62))]), Rule::life());
    assert_eq!(Document::read(&written(&ends, Format::Rle)[..], "", None).unwrap().document, ends);

    let full = Document::new(
        Pattern::filled(&Rect::spanning(&Point::new(1, 1), &Point::new(1i64 << 60, 1i64 << 60))),
        Rule::life(),
    );
    assert!(matches!(full.write(io::sink(), Format::Rle), Err(WriteError::TooLarge(_, Some(Format::Macrocell)))));
    assert_eq!(Document::read(&written(&full, Format::Macrocell)[..], "", None).unwrap().document, full);
}

#[test]
fn a_format_says_what_it_drops() {
    let rich = document("#CXRLE Pos=4,4\nx = 2, y = 1, rule = /2/3\nAB!");
    let losses = |format| rich.write(io::sink(), format).unwrap().iter().map(ToString::to_string).collect::<String>();
    assert_eq!(losses(Format::Txt), "TXT does not keep the rule, the states of dying cells or the position; RLE does");
    assert!(losses(Format::Life106).starts_with("Life 1.06 does not keep the states of dying cells; RLE does"));
    assert_eq!(losses(Format::Rle) + &losses(Format::Macrocell), "");
}

fn read(text: &str) -> (Document, String) {
    let Loaded { document, warnings, .. } = Document::read(text.as_bytes(), "", None).unwrap();
    (document, warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn a_value_needs_no_blank_after_its_tag_and_a_word_stays_a_comment() {
    let (glued, warnings) = read("[M2]\n#RHighLife\n#G100\n#Gosper gun\n#Reflector\n***$");
    assert_eq!((glued.rule.to_string(), glued.generation), ("B36/S23".into(), 100.into()));
    assert_eq!((glued.comments.as_str(), warnings.as_str()), ("Gosper gun\nReflector", ""));
    for text in ["#P-5 -7\n#Pulsar\nx = 1, y = 1\no!", "#R-5 -7\no!", "#Life 1.05\n#P-5 -7\n*", "#P-5 -7\n*"] {
        assert_eq!(document(text).pattern, Pattern::from_cells([(-5, -7)]), "{text}");
    }
    for text in ["#rB36/S23\no!", "#R B36/S23\no!", "#Life 1.06\n#R23/36\n0 0"] {
        assert_eq!(document(text).rule.to_string(), "B36/S23", "{text}");
    }
    assert!(fault("[M2]\n#RB39/S23\n*$").contains("9 neighbours"));
    assert!(read("[M2]\n#RNoSuchRule\n*$").1.contains("names no known rule"));
}

#[test]
fn the_first_cxrle_counts() {
    let stale = document("#CXRLE Pos=1,2\n#C old\n#CXRLE Pos=8,9 Gen=50\n#P 4 4\nx = 1, y = 1\no!");
    assert_eq!((stale.pattern, stale.generation), (Pattern::from_cells([(1, 2)]), 0.into()));
    assert_eq!(document("#CXRLE Pos=1,2\n#CXRLE Gen=50\no!").generation, 50.into());
}

#[test]
fn of_several_patterns_the_first_is_read_with_a_warning() {
    let firsts = ["x = 2, y = 2\n2o$o!", "2o$o!", "[M2]\n**$*$", "#Life 1.05\n**\n*", "#Life 1.06\n0 0\n1 0\n0 1"];
    let seconds = ["x = 1, y = 1\no!", "[M2]\n*$", "#Life 1.06\n7 7"];
    let pairs = firsts.iter().flat_map(|first| seconds.map(|second| format!("{first}\n{second}")));
    let others = ["2o$o!\n3o$\n3o!", "!Name: a\nOO\nO.\n!Name: b\nOOO", "xs3_31\nxs4_33"];
    for text in pairs.chain(others.map(String::from)) {
        let (first, warnings) = read(&text);
        assert_eq!(first.pattern.placed_at(&Point::default()), document("2o$o!").pattern, "{text}");
        assert!(warnings.contains("another pattern follows"), "{text}");
    }
    assert_eq!(read("2o$o!\nFound by Bob! It costs $2.").1, "");
}

#[test]
fn a_header_may_lack_its_comma_and_have_the_cells_beside_it() {
    let headers = [
        ("x=2 y=2", "B3/S23"),
        ("  x = 2, y = 2, rule = Day & Night", "B3678/S34678"),
        ("x = 2 y = 2 rule = B36 / S23,", "B36/S23"),
    ];
    for (header, rule) in headers {
        for between in ["\n", " ", "\u{a0}"] {
            let (read, warnings) = read(&format!("{header}{between}2o$ o!"));
            assert_eq!((read.pattern, read.rule.to_string()), (document("2o$o!").pattern, rule.into()));
            assert_eq!(warnings, "");
        }
    }
    assert!(fault("x = 2, y = 2, rule = B3/S23 extra\n2o$o!").contains("extra"));
}

#[test]
fn what_is_plainly_something_else_is_not_txt() {
    let strangers = [
        ("# mine\n@RULE Mine\nx = 1, y = 1\no!", "a rule"),
        ("n_states:2\nneighborhood:Moore", "a rule"),
        ("import golly as g\ng.new('a')", "a script"),
        ("3D version=1 size=30\nx=2 y=2 z=2 rule=3D4..7/4\n2o!", "three-dimensional"),
        ("<!DOCTYPE html>\n<p>Not found", "a web page"),
        ("#N Glider x = 3, y = 3 bo$2bo$3o!", "does not start a line"),
    ];
    for (text, what) in strangers {
        assert!(fault(text).contains(what), "{text}");
        assert!(Document::read(text.as_bytes(), "", Some(Format::Txt)).is_ok());
    }
    for picture in ["o o$", "A A\n$", "3D\n3D", "1 1\n1 1", "#P\n#P", "! 2\n2 2"] {
        assert_eq!(Document::read(picture.as_bytes(), "", None).unwrap().format, Format::Txt, "{picture}");
    }
    assert!(read("0 1\n-2 3").1.contains("two coordinates"));
}

#[test]
fn gzip_members_add_up_and_what_follows_them_is_left_out() {
    let member = |text: &str| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        io::Write::write_all(&mut gzip, text.as_bytes()).unwrap();
        gzip.finish().unwrap()
    };
    for (tail, warnings) in [("", 0), ("\0\0\0", 0), ("\n", 0), ("junk", 1)] {
        let bytes = [member("2o$"), member("o!"), tail.into()].concat();
        let loaded = Document::read(&bytes[..], "", None).unwrap();
        assert_eq!((loaded.document.pattern, loaded.warnings.len()), (document("2o$o!").pattern, warnings));
    }
}

#[test]
fn what_other_programs_would_misread_gets_a_warning_with_the_remedy() {
    let caveats = [
        ("o3000000000bo!", Format::Rle, "beyond 2^31; it reads macrocell"),
        ("#CXRLE Pos=0,-3000000000\no!", Format::Life106, "beyond 2^31; it reads macrocell"),
        ("#rB03/S23\no3000000000bo!", Format::Rle, "in no other format"),
        ("#rB03/S23\no!", Format::Macrocell, "B0 without S8; it reads RLE"),
        ("o20000bo!", Format::Cells, "characters or more; it reads RLE"),
        ("#rB36/S23\no!", Format::Life106, "LifeViewer ignores the rule"),
        ("#N 1 2\no!", Format::Life106, "does not keep names and comments"),
    ];
    for (text, format, expected) in caveats {
        let warnings = document(text).write(io::sink(), format).unwrap();
        assert!(matches!(&warnings[..], [only] if only.to_string().contains(expected)), "{text}: {warnings:?}");
    }
    assert_eq!(document("o2000000000bo!").write(io::sink(), Format::Rle).unwrap(), []);

    let wordy = document(&format!("#C {}\no!", "é".repeat(30_000)));
    let text = String::from_utf8(written(&wordy, Format::Rle)).unwrap();
    assert!(text.lines().all(|line| line.len() < 20_000));
    assert_eq!(document(&text).comments.replace('\n', ""), wordy.comments);
}

#[test]
fn shared_text_has_a_position_and_a_generation_only_where_they_matter() {
    let shared = |rule: &str, runs: &str| {
        document(&format!("#CXRLE Pos=9000,0 Gen=7\n#r {rule}\n{runs}")).to_shared_text().unwrap().0
    };
    assert_eq!(shared("Life", "o!"), "x = 1, y = 1, rule = B3/S23\no!\n");
    assert!(shared("B03/S23", "o!").starts_with("#CXRLE Gen=7\n"));
    assert!(shared("Life:T20000", "o!").starts_with("#CXRLE Pos=9000,0 Gen=7\n"));
    assert!(shared("Life", "o3000000000bo!").starts_with("[M2]"));
}

#[test]
fn a_refusal_names_only_a_format_that_holds_the_pattern() {
    let soup = Document::new(Soup::new(256, 256, 50.0, 1).unwrap().pattern(&Rule::life()), Rule::life());
    let [as_rle, as_tree] = [Format::Rle, Format::Macrocell].map(|format| written(&soup, format).len() as u64);
    assert!(as_rle < as_tree);
    assert_eq!(soup.roomier_than(Format::Rle, as_rle - 1), None);
    assert_eq!(soup.roomier_than(Format::Macrocell, as_tree - 1), Some(Format::Rle));
    assert!(WriteError::TooLarge(Format::Rle, None).to_string().ends_with("and for every other format"));
}

#[test]
fn marks_are_read_apart_and_written_back_whole() {
    for (rule, states) in [("LifeHistory", 7), ("B36/S23Super:T50,50", 26)] {
        let marked = Document::new(crate::testing::marked_soup(40, states, 1), rule.parse().unwrap());
        for format in [Format::Rle, Format::Macrocell] {
            let Loaded { document, warnings, .. } = Document::read(&written(&marked, format)[..], "", None).unwrap();
            assert_eq!((&document.rule, warnings), (&marked.rule.without_marking(), Vec::new()));
            assert_eq!(document.pattern.population(), marked.pattern.population_under(&marked.rule));
            assert_eq!(written(&document, format), written(&marked, format));
            assert_eq!(document.with_marks_as_states(), marked);
        }
        assert!(marked.write(io::sink(), Format::Life106).unwrap()[0].to_string().contains("the marks"));
    }
}

#[test]
fn marks_give_way_to_live_cells_that_a_program_has_changed() {
    let mut marked = document("x = 0, y = 0, rule = LifeHistory\nCCDD!");
    marked.pattern = Pattern::from_cells([(0, 0), (2, 0)]);
    assert_eq!(marked.with_marks_as_states().pattern, Pattern::from_states([(0, 0, 3), (2, 0, 1), (3, 0, 4)]));
}

#[test]
fn shared_text_keeps_the_parity_of_triangles_and_blocks() {
    for rule in ["B45/S34L", "Single Rotation"] {
        let mut document: Document = format!("#CXRLE Pos=7,-4\nx = 3, y = 2, rule = {rule}\n3o$2o!").parse().unwrap();
        let copy: Document = document.to_shared_text().unwrap().0.parse().unwrap();
        document.pattern = document.pattern.translated(&(&Point::default() - &document.corner_in_shared_text()));
        assert_eq!((&copy.pattern, copy.pattern.bounds().unwrap().top_left()), (&document.pattern, &Point::new(1, 0)));
    }
}
