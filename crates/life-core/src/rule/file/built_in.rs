//! The rule files that need no installing.

/// The name and text of each built-in rule file.
pub(in crate::rule) const BUILT_IN: [(&str, &str); 3] = [
    ("WireWorld", include_str!("WireWorld.rule")),
    ("Langtons-Ant", include_str!("Langtons-Ant.rule")),
    ("Langtons-Loops", include_str!("Langtons-Loops.rule")),
];
