//! Telling the formats apart by their content. The first test that fits wins.

use super::draft::Draft;
use super::grid_text::Makeup;
use super::signature::{signature, starts_with_ignoring_case};
use super::{Format, ReadError, Warning, apgcode, dblife, life10x, rle};
use crate::text::filled_lines;

pub(super) fn format(text: &str, file_name: &str, draft: &mut Draft) -> Result<Format, ReadError> {
    if let Some(what) = other_kind_of_file(text, file_name) {
        return Err(ReadError::new(what));
    }
    if let Some(format) = signature(text.trim_start()) {
        return Ok(format);
    }
    if rle::find_header(text).is_some() || rle::is_headerless(text) {
        return Ok(Format::Rle);
    }
    if life10x::is_headerless(text) {
        return Ok(Format::Life105);
    }
    if life10x::is_list(text) {
        return Ok(Format::Life106);
    }
    if dblife::is_dblife(text) {
        return Ok(Format::DbLife);
    }
    if apgcode::is_list(text) {
        return Ok(Format::Apgcode);
    }
    picture_format(text, file_name, draft)
}

const A_RULE: &str = "this is a rule, not a pattern";
const A_SCRIPT: &str = "this is a script, not a pattern; `life script` runs it";

/// The error message for a rule file, a script or a three-dimensional pattern, parts of which could be mistaken for a
/// pattern. `None` for any other file.
fn other_kind_of_file(text: &str, file_name: &str) -> Option<&'static str> {
    let name = file_name.to_ascii_lowercase();
    let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
    let first = filled_lines(text).map(|line| line.text).find(|line| !line.starts_with('#')).unwrap_or_default();
    let starts_with_any = |starts: &[&str]| starts.iter().any(|start| first.starts_with(start));
    if starts_with_any(&["@RULE", "@TABLE", "@TREE", "n_states:", "neighborhood:", "num_states="]) {
        Some(A_RULE)
    } else if matches!(extension, "lua" | "py" | "pl") {
        Some(A_SCRIPT)
    } else if extension == "rle3" || (first.starts_with("3D ") && first.contains('=')) {
        Some("this is a three-dimensional pattern; only two dimensions are supported")
    } else {
        None
    }
}

/// The error message for a text that could be read as a drawing of cells but is clearly something else, such as a
/// script or a web page. `None` for any other text.
fn other_kind_of_text(text: &str) -> Option<&'static str> {
    /// How many bytes are searched. The words that identify such a text are near its start.
    const GLANCE: usize = 1 << 16;
    let start = text.trim_start();
    let start = &start[..start.floor_char_boundary(GLANCE)];
    let holds_any = |words: &[&str]| words.iter().any(|word| start.contains(word));
    if start.starts_with("#!/") || holds_any(&["golly()", "import golly", "from glife", "import lifelib"]) {
        Some(A_SCRIPT)
    } else if holds_any(&["@RULE ", "@TABLE", "@TREE"]) {
        Some(A_RULE)
    } else if ["<!doctype html", "<html"].iter().any(|tag| starts_with_ignoring_case(start, tag)) {
        Some("this is a web page, not a pattern")
    } else if start.match_indices(['x', 'X']).any(|(at, _)| rle::starts_with_header(&start[at..])) {
        Some("this looks like RLE, but its header \"x = …\" does not start a line")
    } else {
        None
    }
}

/// Chooses between the cells format and TXT, for a text that matches no other format.
fn picture_format(text: &str, file_name: &str, draft: &mut Draft) -> Result<Format, ReadError> {
    let by_name = Format::for_file_name(file_name);
    if by_name == Some(Format::Cells) {
        return Ok(Format::Cells);
    }

    let rows = Makeup::of(text, |line| !line.starts_with('!'));
    if !rows.has_inner_blanks && rows.marks.kinds_besides_dots() == 1 {
        if filled_lines(text).any(|line| line.text.strip_prefix('!').is_some_and(has_two_letters)) {
            return Ok(Format::Cells);
        }
        if rows.marks.has_dots() {
            draft.warnings.push(Warning::with_alternative("dots were read as dead cells", Format::Txt));
            return Ok(Format::Cells);
        }
    }
    if let Some(what) = other_kind_of_text(text) {
        return Err(ReadError::new(what));
    }
    match by_name {
        Some(named @ (Format::Rle | Format::Macrocell | Format::Life106)) => {
            if Makeup::of(text, |_| true).marks.count() > 1 {
                return Err(ReadError::new(format!(
                    "no pattern was found: the content is not {named}, nor any other format"
                )));
            }
            draft.warn(format!("the content is not {named}; it was read as plain text"));
            Ok(Format::Txt)
        }
        _ => Ok(Format::Txt),
    }
}

fn has_two_letters(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphabetic());
    letters.next().is_some_and(|first| letters.any(|letter| letter != first))
}
