//! A rule as a set of transitions, such as `B3a`. People add and remove single transitions to explore rules close to a
//! known one.

use std::collections::BTreeMap;

use super::hensel::Conditions;
use super::table::CENTRE;
use super::{Family, Rule, RuleError};
use crate::text::excerpt;

impl Rule {
    /// The births and survivals, one for each shape of neighbours: `B3a`, `B3c` and so on, then `S2a` and so on. A count
    /// that has only one shape has no letter. `None` unless the rule is written as such lists.
    pub fn transitions(&self) -> Option<Vec<String>> {
        let Family::Binary { neighbours, .. } = self.family else { return None };
        let lists = self.spelling.trim_end_matches(['H', 'V']).split('/').collect::<Vec<_>>();
        let (births, survivals) = match lists[..] {
            _ if self.spelling.starts_with("MAP") || self.spelling.contains('|') => return None,
            [births, survivals] => (&births[1..], &survivals[1..]),
            [survivals, births, _states] => (births, survivals),
            _ => return None,
        };
        let items = |kind: char, list: &str| {
            let conditions = Conditions::parse(list, neighbours.count_ones() as usize).ok()?;
            Some(conditions.items().into_iter().map(move |item| format!("{kind}{item}")))
        };
        Some(items('B', births)?.chain(items('S', survivals)?).collect())
    }

    /// Every shape that the neighbours of a cell can form, such as `3a`, by count and letter. Each comes with a picture:
    /// which of the nine cells are alive, in reading order. There are none unless the rule has [transitions](Self::transitions).
    pub fn neighbour_shapes(&self) -> Vec<(String, [bool; 9])> {
        let counted = self.neighbours();
        let mut shapes = BTreeMap::new();
        for neighbours in (0..=counted).filter(|cells| cells & !counted == 0) {
            let picture = std::array::from_fn(|place| neighbours >> (8 - place) & 1 == 1);
            shapes.insert(Conditions::of(counted, |cells| cells == neighbours).items().concat(), picture);
        }
        self.transitions().map_or_else(Vec::new, |_| shapes.into_iter().collect())
    }

    /// The rules with the fewest and with the most transitions that agree with this rule on the neighbourhoods that occur.
    pub(crate) fn range_keeping(&self, occurring: impl FnOnce() -> [bool; 512]) -> Option<(Self, Self)> {
        self.transitions().filter(|transitions| !transitions.contains(&"B0".into()) && self.grid.is_none())?;
        let (occurs, counted) = (occurring(), self.neighbours());
        let unused = |centre: usize| {
            let is_used =
                |neighbours| (0..512).any(|cells| occurs[cells] && cells & (counted | CENTRE) == neighbours | centre);
            let used = Conditions::of(counted, is_used);
            Conditions::of(counted, |neighbours| !used.contains(neighbours)).spelling()
        };
        let (rule, free) = (self.without_marking(), format!("B{}/S{}", unused(0), unused(CENTRE)));
        rule.with_transitions(&[], &[&free]).ok().zip(rule.with_transitions(&[&free], &[]).ok())
    }

    /// The same rule with some transitions added, and then some removed. Each text is a rule string without a
    /// neighbourhood, such as `B6`, `S2-i4q` or `B2a/S1`.
    pub fn with_transitions(&self, added: &[&str], removed: &[&str]) -> Result<Self, RuleError> {
        let suffix = &self.spelling[self.spelling.trim_end_matches(['H', 'V']).len()..];
        let listed = |rule: &Self| {
            let cause = "only a rule that lists its births and survivals has transitions".into();
            rule.transitions().ok_or_else(|| RuleError { rule: excerpt(&rule.to_string()), cause })
        };
        let mut transitions = listed(self)?;
        for text in added {
            transitions.extend(listed(&format!("{text}{suffix}").parse()?)?);
        }
        for text in removed {
            let unwanted = listed(&format!("{text}{suffix}").parse()?)?;
            transitions.retain(|transition| !unwanted.contains(transition));
        }
        let list = |kind: char| transitions.iter().filter_map(|item| item.strip_prefix(kind)).collect::<String>();
        let changed: Self = format!("B{}/S{}/{}{suffix}", list('B'), list('S'), self.states).parse()?;
        Ok(Self { marking: self.marking, grid: self.grid, ..changed })
    }
}
