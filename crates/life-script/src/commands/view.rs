//! What the user sees of a layer. A magnification of n is 2^n pixels for a cell.

use anyhow::{Context, Result, ensure};
use life_core::{Point, Rect, Scale, Viewport};

use super::running::{parse_number, separated};
use crate::cell_list::{check_on_grid, rect_from};
use crate::layer::Layer;
use crate::session::{Session, command_table};

command_table! {
    "update" => |session, _| session.update(),
    "autoupdate" => |session, arguments| session.updates_always = arguments.flag_or(0, true)?,
    "getpos" => |session, arguments| {
        let Point { x, y } = middle(session.viewport());
        [separated(x, arguments)?, separated(y, arguments)?]
    },
    "setpos" => |session, arguments| {
        let centre = Point::new(parse_number(&arguments.text(0)?)?, parse_number(&arguments.text(1)?)?);
        check_on_grid(&Rect::spanning(&centre, &centre), session.rule())?;
        let scale = session.viewport().scale();
        session.look_at(&centre, scale)
    },
    "getmag" => |session, _| magnification(session.viewport().scale()),
    "setmag" => |session, arguments| magnify(session, arguments.whole(0)?),
    "getscale" => |_, _| 1.0,
    "fit" => |session, _| fit_all(session),
    "fitsel" => |session, _| {
        let selection = session.selection()?;
        fit(session, Some(selection))
    },
    "visrect" => |session, arguments| {
        let rect = rect_from(arguments.numbers(0)?, session.rule())?.context("the rectangle is empty")?;
        session.viewport().cells().intersection(&rect) == Some(rect)
    },
    "getview" => |session, _| session.viewport().size().map(i64::from),
    // This resizes only the script's viewport. The window keeps the size that the user has given it.
    "setview" => |session, arguments| {
        let size = [arguments.whole(0)?, arguments.whole(1)?];
        session.layer().viewport.resize(size.map(|side| side.clamp(1, 1 << 16) as u32))
    },
    "getcursor" => |session, _| session.layer().cursor.clone(),
    "setcursor" => |session, arguments| set_cursor(session, arguments.text(0)?)?,
}

fn middle(viewport: &Viewport) -> Point {
    viewport.cell_at(viewport.size().map(|side| i64::from(side / 2)))
}

pub(super) fn magnification(scale: Scale) -> i64 {
    i64::from(scale.cell_pixels().ilog2()) - i64::from(scale.shrink_exponent())
}

fn scale_of(magnification: i64) -> Scale {
    match magnification.clamp(-1000, Layer::LARGEST_MAGNIFICATION) {
        doublings @ 0.. => Scale::pixels(1 << doublings),
        halvings => Scale::shrunk(halvings.unsigned_abs() as u32),
    }
}

pub(super) fn magnify(session: &mut Session, magnification: i64) {
    let centre = middle(session.viewport());
    session.look_at(&centre, scale_of(magnification));
}

pub(super) fn fit(session: &mut Session, rect: Option<Rect>) {
    let rect = rect.unwrap_or_else(|| Rect::spanning(&Point::default(), &Point::default()));
    let [width, height] = session.viewport().size();
    session.look_at(&rect.centre(), scale_of(magnification(Scale::fitting(&rect, width, height))));
}

pub(super) fn fit_all(session: &mut Session) {
    let bounds = session.contents().cells().bounds().cloned();
    fit(session, bounds);
}

/// Sets the cursor mode, and returns the previous mode.
fn set_cursor(session: &mut Session, cursor: String) -> Result<String> {
    ensure!(
        ["Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"].contains(&&*cursor),
        "there is no cursor called {cursor:?}"
    );
    Ok(std::mem::replace(&mut session.layer().cursor, cursor))
}
