//! Single cells, and cell lists.

use anyhow::{Context, Result, bail};
use life_core::{Generation, Point, Rect};
use life_explorer::{Call, Reply};

use crate::cell_list::{CellList, check_on_grid, checked_state, rect_from, rect_numbers};
use crate::session::{Session, command_table};
use crate::value::Arguments;

command_table! {
    "getcell" => |session, arguments| get(session, arguments.whole(0)?, arguments.whole(1)?)?,
    "setcell" => |session, arguments| set(session, arguments.whole(0)?, arguments.whole(1)?, arguments.whole(2)?)?,
    "getcells" => |session, arguments| inside(session, arguments.numbers(0)?)?,
    "putcells" => |session, arguments| {
        let list = list(arguments, 0)?.transformed(arguments, 1)?;
        put(session, &list, &arguments.text_or(7, "or")?)?
    },
    "getrect" => |session, _| rect_numbers(session.contents().cells().bounds())?,
    "empty" => |session, _| session.contents().cells().is_empty(),
    "hash" => |session, arguments| hash(session, arguments.numbers(0)?)?,
    "parse" => |_, arguments| CellList::parse(&arguments.text(0)?)?.transformed(arguments, 1)?,
    "transform" => |_, arguments| list(arguments, 0)?.transformed(arguments, 1)?,
    "join" => |_, arguments| {
        let (first, second) = (list(arguments, 0)?, list(arguments, 1)?);
        CellList { cells: [first.cells, second.cells].concat(), has_states: first.has_states || second.has_states }
    },
    "evolve" => |session, arguments| {
        let count = arguments.whole(1)?.try_into().ok().context("the number of generations is negative")?;
        let cells = list(arguments, 0)?.pattern(session.rule())?;
        CellList::of(&session.evolved(cells, &Generation::ZERO, count)?, session.rule())?
    },
}

fn list(arguments: Arguments<'_>, at: usize) -> Result<CellList> {
    arguments.numbers(at).map(CellList::from_flat)
}

fn get(session: &mut Session, x: i64, y: i64) -> Result<i64> {
    if session.rule().grid().is_some() {
        check_on_grid(&Rect::spanning(&Point::new(x, y), &Point::new(x, y)), session.rule())?;
    }
    Ok(if let Reply::State(state) = session.apply(Call::GetCell(x, y))? { state.into() } else { 0 })
}

fn set(session: &mut Session, x: i64, y: i64, state: i64) -> Result<()> {
    session.apply(Call::SetCell(x, y, checked_state(state, session.rule())?)).map(drop)
}

fn inside(session: &mut Session, rect: &[i64]) -> Result<CellList> {
    let Some(rect) = rect_from(rect, session.rule())? else { return Ok(CellList::default()) };
    CellList::of(&session.contents().cells().cropped(&rect), session.rule())
}

pub(super) fn put(session: &mut Session, list: &CellList, mode: &str) -> Result<()> {
    let (mode, states) = (mode.to_lowercase(), i64::from(session.rule().states()));
    for &[x, y, state] in &list.cells {
        let new = match &*mode {
            "or" if state == 0 => continue,
            "or" | "copy" => state,
            "not" if list.has_states => states - 1 - state.clamp(-1, states),
            "not" => 0,
            "and" => Some(get(session, x, y)?).filter(|&old| old == state).unwrap_or(0),
            "xor" if !list.has_states => 1 - get(session, x, y)?,
            "xor" => {
                let old = get(session, x, y)?;
                Some(old ^ state).filter(|&new| new < states).unwrap_or(old)
            }
            _ => bail!("the mode must be or, xor, copy, and or not"),
        };
        set(session, x, y, new)?;
    }
    Ok(())
}

/// Golly's hash of the cells in a rectangle. Scripts keep these hashes in files, so the result must equal Golly's
/// exactly.
fn hash(session: &mut Session, rect: &[i64]) -> Result<i64> {
    let &[left, top, ..] = rect else { bail!("the rectangle is empty") };
    let list = inside(session, rect)?;
    let numbers = list
        .cells
        .iter()
        .flat_map(|&[x, y, state]| [y - top, x - left, state].into_iter().take(2 + usize::from(list.has_states)));
    Ok(numbers.fold(31_415_962i32, |hash, number| hash.wrapping_mul(1_000_003) ^ number as i32).into())
}
