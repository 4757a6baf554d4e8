//! Adding, removing and naming layers.

use anyhow::{Context, Result, ensure};
use life_core::{Document, Pattern};
use life_explorer::Workspace;

use crate::layer::{Layer, Shared, default_base};
use crate::session::{Session, command_table};
use crate::value::Arguments;

/// The same limit as for the tabs of a window.
const MAX_LAYERS: usize = 50;

command_table! {
    "addlayer" => |session, _| {
        let empty = Workspace::new(Document::new(Pattern::empty(), session.rule().clone())).contents().clone();
        let shared = Shared { before: None, algorithm: session.shared().algorithm, ..Shared::new(empty, session.settings) };
        let layer = Layer { name: "untitled".into(), base: default_base(shared.algorithm), exponent: 0, colours: Vec::new(), ..session.layer().clone() };
        add(session, layer, Some(shared))?
    },
    "clone" => |session, _| {
        let layer = session.layer().clone();
        add(session, layer, None)?
    },
    "duplicate" => |session, _| {
        let copy = Shared::new(session.contents().clone(), session.settings);
        let Shared { start, start_generation, before, algorithm, path, .. } = session.shared();
        let shared = Shared { start: start.clone(), start_generation: start_generation.clone(), before: before.clone(), algorithm, path: path.clone(), ..copy };
        let layer = session.layer().clone();
        add(session, layer, Some(shared))?
    },
    "dellayer" => |session, _| remove(session)?,
    "movelayer" => |session, arguments| {
        let (from, to) = (index(session, arguments, 0)?, index(session, arguments, 1)?);
        let layer = session.layers.remove(from);
        session.layers.insert(to, layer);
        session.current = if from == to { session.current } else { to };
    },
    "setlayer" => |session, arguments| session.current = index(session, arguments, 0)?,
    "getlayer" => |session, _| session.current,
    "numlayers" => |session, _| session.layers.len(),
    "maxlayers" => |_, _| MAX_LAYERS,
    "getname" => |session, arguments| session.layers[index(session, arguments, 0)?].name.clone(),
    "setname" => |session, arguments| {
        let (name, at) = (arguments.text(0)?, index(session, arguments, 1)?);
        if !name.is_empty() {
            session.layers[at].name = name;
        }
    },
}

/// The layer that an argument names, or without the argument the current layer.
fn index(session: &Session, arguments: Arguments<'_>, at: usize) -> Result<usize> {
    let index = arguments.whole_or(at, session.current as i64)?;
    usize::try_from(index)
        .ok()
        .filter(|&index| index < session.layers.len())
        .with_context(|| format!("there is no layer {index}"))
}

/// Puts a layer after the current one, and returns its index. If `own` is `None`, the layer is a clone that shares the
/// current layer's universe.
fn add(session: &mut Session, mut layer: Layer, own: Option<Shared>) -> Result<usize> {
    ensure!(session.layers.len() < MAX_LAYERS, "there are {MAX_LAYERS} layers already");
    if let Some(shared) = own {
        layer.shared = session.shared.len();
        session.shared.push(shared);
    }
    session.last_id += 1;
    let layer = Layer { id: session.last_id, viewport: session.viewport().clone(), has_moved: true, ..layer };
    session.current += 1;
    session.layers.insert(session.current, layer);
    Ok(session.current)
}

fn remove(session: &mut Session) -> Result<()> {
    ensure!(session.layers.len() > 1, "there is only one layer");
    let Layer { shared, .. } = session.layers.remove(session.current);
    session.current = session.current.saturating_sub(1);
    if session.layers.iter().all(|layer| layer.shared != shared) {
        session.shared.remove(shared);
        session.layers.iter_mut().for_each(|layer| layer.shared -= usize::from(layer.shared > shared));
    }
    Ok(())
}
