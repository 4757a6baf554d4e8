//! Rule strings.

use proptest::prelude::*;

use super::Rule;
use crate::testing::{any_grid, any_marked_rule, any_range_rule, any_rule, seeded};

#[test]
fn every_spelling_is_read_and_written_in_the_standard_way() {
    let spellings: &[(&str, &[&str])] = &[
        (
            "B3/S23",
            &[
                "b3s23",
                "S23/B3",
                "s32b3",
                "23/3",
                "B3_S23",
                " B 3 / S 23 ",
                "life",
                "Conway's Life",
                "B3/S23:T0,0",
                "23/3/2",
            ],
        ),
        ("B2/S", &["B2", "/2", "seeds"]),
        ("B3678/S34678", &["day and night", "Day & Night"]),
        ("345/2/4", &["B2/S345/4", "B2/S345/C4", "StarWars", "g4b2s345", "G4/B2/S345"]),
        ("12/2/3V", &["g3b2s12v"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["5,34,45,34,58", "r5,c2,m1,s34..58,b34..45,nm", "Bosco's Rule", "r5b34t45s34t58"],
        ),
        ("R2,C4,M1,S5..8,B6..7,NM", &["g4r2b6t7s5t8"]),
        ("R2,C0,S0,5-9,B7-8,24", &["r2b8000c0s0001f0z"]),
        ("2/2/25", &["Faders"]),
        ("B/SV", &["bsv"]),
        ("LifeHistory", &["History"]),
        ("LifeInvestigator:T9,9", &["b3s23investigator:t9"]),
        ("Hutton32", &["modJvN-32", "hutton32"]),
        ("R2,C0,S2,5-9,B7-8:T4,9", &["R2,C2,S5-7,8-9,2,B7,8,NM:T3,9"]),
        ("B2om/S34pH", &["b2-p/s3omp4ph"]),
        ("Langtons-Ant", &["Langton's ant"]),
        ("LifeHistory:T9,9", &["b3s23history:t9", "Life History:T9"]),
        ("B36/S23Super", &["HighLifeSuper"]),
        ("B2/S34HHistory", &["b2s34hhistory"]),
        ("B2n3/S23-q", &["LeapLife"]),
        ("B3/S2-i34q", &["tlife"]),
        ("B38/S23", &["Pedestrian Life", "pedestrianlife"]),
        ("B37/S23", &["DryLife", "B3-7/S23-"]),
        ("B2-a/S12", &["b2ceikn/s1ce2", "Just Friends"]),
        ("B2/S13V", &["13/2v"]),
        ("B2/S34H:T30,30", &["b2s34h:t30"]),
        ("B3/S23:K30,20*", &["Life:K30,20"]),
        ("B3/S23:K30*+1,20", &["Life:K30*+5,20"]),
    ];
    for (standard, others) in spellings {
        for other in *others {
            assert_eq!(other.parse::<Rule>().map(|rule| rule.to_string()).as_deref(), Ok(*standard), "{other}");
        }
    }
    for named in Rule::named() {
        assert_eq!(named.name().parse::<Rule>().unwrap().name(), Some(named.name()));
    }
    for (alias, spelling) in super::names::ALIASES {
        assert_eq!(alias.parse::<Rule>().unwrap().to_string(), *spelling);
    }
}

#[test]
fn a_range_rule_warns_where_golly_differs() {
    let differences = [
        ("R2,C0,M1,S5..9,B7..8,NM:T0,50", "a side of 0"),
        ("R2,C0,M1,S5..9,B0..8,NM", "B0 with M1"),
        ("R2,C0,M1,S0..9,B7..8,NM", "refuses S0"),
        ("R2,C0,M1,S3,5-9,B7-8", "refuses M1"),
        ("R2,C0,S5-9,B7-8:P40000", "a billion cells"),
    ];
    for (text, difference) in differences {
        let warnings = text.parse::<Rule>().unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.contains(difference)), "{text}: {warnings:?}");
    }
    assert!("Bosco:T50".parse::<Rule>().unwrap().warnings().is_empty());
}

#[test]
fn a_refusal_names_the_rule_and_the_cause() {
    let faults = [
        ("B39/S23", "9 neighbours"),
        ("B5/S23V", "the most is 4"),
        ("B2z/S23", "'z' is not a letter for 2"),
        ("B2a/S2H", "'a' is not a letter for 2"),
        ("B2a/S2V", "take no letters"),
        ("NoSuchTable", "NoSuchTable.rule"),
        ("../Life2", "without its folder"),
        ("R501,C0,S1,B1", "1 to 500"),
        ("R1,C0,S9,B1", "the most is 8"),
        ("R2,C0,S1,B1,N@12", "6 hexadecimal digits"),
        ("R2,C0,S1,B1:K9,9", "only on a plane or a torus"),
        ("W23", "must be even"),
        ("23/03/4", "B0"),
        ("23/3/257", "2 to 256"),
        ("MAPabc", "base64"),
        ("B3/S23:Q5", "not a grid type"),
        ("B3/S23:T5+1,5+1", "only one pair"),
        ("B3/S23:S4,5", "one size"),
        ("B3/S23:C0,5", "side of 0"),
        ("", "empty"),
        ("/2/3History", "only a two-state rule"),
        ("B03/S23Investigator", "with S8 if it has B0"),
        ("M1,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "an empty block must stay empty"),
        ("2PCA4,0,2,4,3,8,10,6,7,1,9,5,11,12,13,14,15", "(PCA) rules are not supported"),
        ("b3s23f0k1l2", "BSFKL rules are not supported"),
    ];
    for (text, cause) in faults {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(text) && message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_reads_back_as_the_same_rule(rule in any_rule(), grid in prop::option::of(any_grid())) {
        let rule: Rule = grid.map_or(rule.clone(), |grid| format!("{rule}:{grid}")).parse().unwrap();
        prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
    }

    #[test]
    fn so_it_does_with_marks_or_a_range(text in prop_oneof![any_marked_rule().prop_map(|(rule, _)| rule), any_range_rule()]) {
        let rule: Rule = text.parse().unwrap();
        for rule in [rule.without_marking(), rule] {
            prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule));
        }
    }

    #[test]
    fn any_text_is_a_rule_or_an_error(text in "(MAP|[BSbs/_:,*+=TKCPVH-]|[0-9]{1,11}|[acekinz]|\\PC){0,14}") {
        match text.parse::<Rule>() {
            Ok(rule) => prop_assert_eq!(rule.to_string().parse::<Rule>(), Ok(rule)),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
