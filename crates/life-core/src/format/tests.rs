//! Reading and writing.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;

use super::*;
use crate::testing::{any_pattern, document, seeded};
use crate::{BigInt, Rect};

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
    assert_eq!(table.lines().count() - 1, 77);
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
    for format in [Format::Rle, Format::Cells, Format::Life106, Format::Macrocell] {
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
        ("x = 1, y = 1, rule = LifeInvestigator\no!", "Investigator"),
        ("[M2]\n*$\n4 1 0 0 3", "line 3: node 2 refers to node 3"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 2 has level 5, but its child 1 has level 3"),
        ("[M2]\n100000 0 0 0 0", "level 100000 is outside the limits"),
        ("#MCell 4.20\n#L A", "MCell"),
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
    assert_eq!(losses(Format::Life106), "Life 1.06 does not keep the states of dying cells; RLE does");
    assert_eq!(losses(Format::Rle) + &losses(Format::Macrocell), "");
}
