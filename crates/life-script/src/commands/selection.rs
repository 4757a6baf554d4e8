//! The selection and the clipboard.

use anyhow::{Context, Result, ensure};
use life_core::{Document, Generation, Pattern, Point, Rect, Transform};
use life_explorer::editing::Edit;
use life_explorer::{Call, Reply};

use super::cells::put;
use crate::cell_list::{CellList, check_on_grid, rect_from, rect_numbers};
use crate::session::{Session, command_table};
use crate::value::Value;

command_table! {
    "select" => |session, arguments| drop(session.apply(Call::Select(rect_from(arguments.numbers(0)?, session.rule())?))?),
    "getselrect" => |session, _| rect_numbers(session.contents().selection.as_ref())?,
    "shrink" => |session, arguments| {
        session.selection()?;
        if session.apply(Call::Shrink)? == Reply::SelectionIsEmpty && arguments.flag_or(0, false)? {
            session.apply(Call::Select(None))?;
        }
    },
    "clear" => |session, arguments| {
        session.selection()?;
        session.apply(if arguments.whole(0)? == 0 { Call::Clear(String::new()) } else { Call::Crop })?;
    },
    "randfill" => |session, arguments| fill(session, arguments.whole(0)?)?,
    "flip" => |session, arguments| {
        let selection = session.selection()?;
        turn(session, [Transform::FlipLeftRight, Transform::FlipTopBottom][usize::from(arguments.whole(0)? != 0)], selection)?
    },
    "rotate" => |session, arguments| rotate(session, arguments.whole(0)? == 0)?,
    "advance" => |session, arguments| advance(session, arguments.whole(0)? == 0, arguments.whole(1)?)?,
    "copy" => |session, _| copy(session)?,
    "cut" => |session, _| {
        copy(session)?;
        session.apply(Call::Clear(String::new()))?;
    },
    "paste" => |session, arguments| paste(session, Point::new(arguments.whole(0)?, arguments.whole(1)?), &arguments.text(2)?)?,
    "getclip" => |session, _| {
        let ([width, height], cells) = clipboard_pattern(session)?;
        [width.into(), height.into(), Value::from(cells)]
    },
    "getclipstr" => |session, _| clipboard(session),
    "setclipstr" => |session, arguments| set_clipboard(session, arguments.text(0)?),
}

fn edit(session: &mut Session, erased: Pattern, added: Pattern) -> Result<()> {
    session.apply(Call::Edit(Edit::new("", erased, added))).map(drop)
}

/// Fills the selection at random. Each live cell gets a random state above 0, except under Larger than Life, where it
/// gets state 1.
fn fill(session: &mut Session, percent: i64) -> Result<()> {
    ensure!((1..=100).contains(&percent), "the percentage must be from 1 to 100");
    let selection = session.selection()?;
    session.apply(Call::Fill { density: percent as f64, seed: fastrand::u64(..) })?;
    let states = i64::from(session.rule().states());
    if states > 2 && session.shared().algorithm != "Larger than Life" {
        let mut list = CellList::of(&session.contents().cells().cropped(&selection), session.rule())?;
        list.cells.iter_mut().for_each(|[.., state]| *state = fastrand::i64(1..states));
        put(session, &list, "copy")?;
    }
    Ok(())
}

/// Rotates or flips the selected cells, and puts them in the rectangle `into`, replacing all cells there.
fn turn(session: &mut Session, transform: Transform, into: Rect) -> Result<()> {
    let from = session.selection()?;
    let offset = into.top_left() - transform.of_rect(&from).top_left();
    let turned = session.contents().cells().cropped(&from).transformed(transform).translated(&offset);
    edit(session, Pattern::filled(&from).union(&Pattern::filled(&into)), turned)?;
    session.apply(Call::Select(Some(into))).map(drop)
}

/// Rotates the selection by a quarter turn. In both directions, the cell at or just before its middle stays its middle.
fn rotate(session: &mut Session, is_clockwise: bool) -> Result<()> {
    let from = session.selection()?;
    let (across, down) = (from.width() - 1u8, from.height() - 1u8);
    let shift = &across / 2u8 - &down / 2u8;
    let corner = from.top_left() + &Point::new(shift.clone(), -shift);
    let into = Rect::spanning(&corner, &(&corner + &Point::new(down, across)));
    if check_on_grid(&into, session.rule()).is_err() {
        session.frontend.show("The turned selection would be outside the grid", true);
        return Ok(());
    }
    turn(session, if is_clockwise { Transform::RotateClockwise } else { Transform::RotateAnticlockwise }, into)
}

/// Advances the cells inside the selection, or those outside, as if the others were not there. After each generation,
/// cells that have crossed the selection's edge are dropped.
fn advance(session: &mut Session, is_inside: bool, count: i64) -> Result<()> {
    let selected = Pattern::filled(&session.selection()?);
    let part_of = |cells: &Pattern| if is_inside { cells.intersection(&selected) } else { cells.difference(&selected) };
    let start = if is_inside { Generation::ZERO } else { session.contents().generation().clone() };
    let before = part_of(session.contents().cells());
    let after =
        (0..count).try_fold(before.clone(), |cells, _| session.evolved(cells, &start, 1).map(|next| part_of(&next)))?;
    edit(session, before, after)
}

fn clipboard(session: &mut Session) -> String {
    session.clipboard.clone().unwrap_or_else(|| session.frontend.clipboard())
}

fn set_clipboard(session: &mut Session, text: String) {
    session.frontend.set_clipboard(&text);
    session.clipboard = Some(text);
}

fn copy(session: &mut Session) -> Result<()> {
    let selection = session.selection()?;
    let cells = session.contents().cells().cropped(&selection).translated(&(&Point::default() - selection.top_left()));
    let runs = CellList::of(&cells, session.rule())?.runs();
    set_clipboard(
        session,
        format!("x = {}, y = {}, rule = {}\n{runs}\n", selection.width(), selection.height(), session.rule()),
    );
    Ok(())
}

/// Reads the clipboard's pattern: its width and height, and its cells counted from (0, 0). RLE keeps its empty borders.
fn clipboard_pattern(session: &mut Session) -> Result<([i64; 2], CellList)> {
    let text = clipboard(session);
    ensure!(!text.trim().is_empty(), "the clipboard holds no pattern");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let header = lines.next().unwrap_or_default().replace(' ', "");
    let size = header
        .strip_prefix("x=")
        .and_then(|rest| rest.split_once(",y="))
        .and_then(|(width, rest)| Some([width.parse().ok()?, rest.split(',').next()?.parse().ok()?]));
    let body: String = lines.collect();
    let list = if size.is_some() && !body.is_empty() {
        CellList::parse(&body)?
    } else {
        let document = Document::read_with(text.as_bytes(), "", None, &session.folders.rules()?)
            .context("the clipboard")?
            .document
            .with_marks_as_states();
        CellList::of(&document.pattern.placed_at(&Point::default()), &document.rule)?
    };
    let reach =
        |size: [i64; 2], &[x, y, _]: &[i64; 3]| [size[0].max(x.saturating_add(1)), size[1].max(y.saturating_add(1))];
    Ok((list.cells.iter().fold(size.unwrap_or_default(), reach).map(|side| side.max(1)), list))
}

/// Cells outside the grid are left out, and a state that the rule lacks becomes the highest that it has.
fn paste(session: &mut Session, corner: Point, mode: &str) -> Result<()> {
    let (mode, rule) = (mode.to_lowercase(), session.rule().clone());
    ensure!(["or", "xor", "copy", "and"].contains(&&*mode), "the mode must be or, xor, copy or and");
    check_on_grid(&Rect::spanning(&corner, &corner), &rule)?;
    let ([width, height], mut list) = clipboard_pattern(session)?;
    list.cells.iter_mut().for_each(|[.., state]| *state = (*state).min(i64::from(rule.states()) - 1));
    let cells = list.pattern(&rule.without_grid())?.translated(&corner).fitted_to(&rule);
    if mode == "copy" || mode == "and" {
        let covered = Pattern::filled(&Rect::spanning(&corner, &(&corner + &Point::new(width - 1, height - 1))));
        edit(session, covered.difference(&cells), Pattern::empty())?;
    }
    put(session, &CellList { has_states: true, ..CellList::of(&cells, &rule)? }, &mode)
}
