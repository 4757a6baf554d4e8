//! The rule for a pattern whose source states none.

use life_core::{Format, Loaded, Rule};

use crate::editing::Loss;

/// Whether a file in this format is meant for Life when it states no rule. Pictures and lists of cells are; an apgcode
/// or a piece of RLE may belong to any rule.
pub fn implies_life(format: Format) -> bool {
    matches!(format, Format::Txt | Format::Cells | Format::Life105 | Format::Life106 | Format::DbLife | Format::MCell)
}

/// Whether the source states no rule, and its cells call for none.
pub fn is_open_to_any_rule(loaded: &Loaded) -> bool {
    !loaded.names_rule && loaded.document.rule == Rule::life() && loaded.document.marks.is_none()
}

/// The rule that such a pattern takes from a tab. The tab's grid is kept if all cells lie on it.
pub fn inherited(loaded: &Loaded, of_tab: &Rule) -> Rule {
    let fits = Loss::outside_grid_of(&loaded.document.pattern, of_tab) == Loss::default();
    if fits { of_tab.clone() } else { of_tab.without_grid() }
}
