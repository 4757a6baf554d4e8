//! What the front ends share for finding patterns: templates, and the results as words and as documents.

use life_core::{Document, Find, Findings, Marking, Pattern, Point, Query, Rule, Wanted};

use crate::verdict::name_for_code;
use crate::words::{counted, grouped};

/// A document's cells and marks in the states that a query's template has.
pub fn template(document: Document) -> Pattern {
    let (document, history) = (document.with_marks_as_states(), Rule::life().with_marking(Marking::History));
    document.pattern.converted(&document.rule, &history.unwrap_or_default())
}

/// One line on a search that is under way.
pub fn progress(findings: &Findings) -> String {
    format!("{} found, after {} guesses", grouped(findings.found.len()), grouped(findings.guesses))
}

/// A sentence on how a search has ended.
pub fn conclusion(query: &Query, findings: &Findings) -> String {
    let count = findings.found.len();
    let found = format!(
        "Found {}",
        counted(count, if matches!(query.wanted, Wanted::Parent(_)) { "parent" } else { "pattern" })
    );
    match &query.wanted {
        _ if findings.is_out_of_memory => format!("{found}, and stopped at the memory limit."),
        Wanted::Parent(parent) if findings.is_garden_of_eden => match parent.generations {
            1 => "This pattern has no parent within any margin: it is a Garden of Eden.".into(),
            generations => format!("Within any margin, no pattern becomes this one in {generations} generations."),
        },
        Wanted::Parent(parent) if findings.is_exhausted && count == 0 => {
            let so_small = if query.max_population.is_some() { " so small" } else { "" };
            format!(
                "This pattern has no parent{so_small} within a margin of {}. A wider margin may have one.",
                parent.margin
            )
        }
        Wanted::Parent(parent) if parent.is_smallest && findings.is_exhausted => {
            format!("No parent within a margin of {} is smaller.", parent.margin)
        }
        Wanted::Parent(parent) if parent.is_smallest && count > 0 => "Stopped: a smaller parent may exist.".into(),
        _ if findings.is_exhausted && count == 0 => "There is no such pattern in this box.".into(),
        _ if findings.is_exhausted => format!("{found}, and there are no more."),
        _ if query.count == Some(count) => format!("{found}."),
        _ => format!("{found} before the search was stopped."),
    }
}

/// The object's name, or what sort of thing it is.
pub fn name(query: &Query, find: &Find) -> String {
    match (&query.wanted, &find.apgcode) {
        (_, Some(code)) => name_for_code(code),
        (Wanted::Periodic(wanted), _) if wanted.shift != (0, 0) => format!("Spaceship of period {}", wanted.period),
        (Wanted::Periodic(wanted), _) if wanted.period > 1 => format!("Oscillator of period {}", wanted.period),
        (Wanted::Periodic(_), _) => "Still life".into(),
        _ => "Parent".into(),
    }
}

/// A find with its rule and name.
pub fn document(query: &Query, find: &Find) -> Document {
    let mut document = Document::new(find.pattern.clone(), query.rule.clone());
    document.name = Some(name(query, find));
    document
}

/// All finds in rows, far enough apart to run without touching. A single find keeps its place.
pub fn side_by_side(query: &Query, findings: &Findings) -> Document {
    const GAP: u32 = 10;
    if let [find] = &findings.found[..] {
        return document(query, find);
    }
    let sides = findings
        .found
        .iter()
        .filter_map(|find| find.pattern.bounds())
        .map(|bounds| bounds.width().max(bounds.height()));
    let box_side = if let Wanted::Periodic(wanted) = &query.wanted { wanted.size.0.max(wanted.size.1) } else { 0 };
    let pitch = sides.max().unwrap_or_default().max(box_side.into()) + GAP;
    let columns = findings.found.len().isqrt().max(1);
    let placed = |(number, find): (usize, &Find)| {
        find.pattern.translated(&Point::new(&pitch * (number % columns), &pitch * (number / columns)))
    };
    let cells = findings.found.iter().enumerate().map(placed).fold(Pattern::empty(), |all, cells| all.union(&cells));
    Document::new(cells, query.rule.clone())
}
