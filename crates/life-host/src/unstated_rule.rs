//! The rule for a pattern whose source states none.

use life_core::{Format, Rule};

use crate::sources::Opened;

/// Whether a file in this format is meant for Life when it states no rule. Pictures and lists of cells are; an apgcode
/// or a piece of RLE may belong to any rule.
pub fn implies_life(format: Format) -> bool {
    matches!(format, Format::Txt | Format::Cells | Format::Life105 | Format::Life106 | Format::DbLife | Format::MCell)
}

/// Whether the source states no rule, and nothing in its cells, such as marks, needs a particular rule.
pub fn is_open_to_any_rule(opened: &Opened) -> bool {
    opened.lacks_rule && opened.document.rule == Rule::life() && opened.document.marks.is_none()
}

/// The rule that a pattern without a stated rule takes from a tab. The tab's grid is kept only if all cells lie on it.
pub fn inherited(opened: &Opened, of_tab: &Rule) -> Rule {
    let fits = of_tab.grid().is_none() || opened.document.pattern.fitted_to(of_tab) == opened.document.pattern;
    if fits { of_tab.clone() } else { of_tab.without_grid() }
}
