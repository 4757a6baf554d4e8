//! Moving patterns between threads that share no memory, such as a browser's workers. This is no promised API, and the
//! bytes are only for another copy of the same build.
//!
//! A value is serialised with its patterns left out as *attachments*. Each attachment then travels as a series of chunks,
//! so that neither side is busy for long at a time. The chunks list the nodes of the trees, children before parents.

use std::cell::RefCell;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;
use zerocopy::{FromBytes, IntoBytes};

use crate::pattern::{Identity, Pattern, Point, Tile, Tree};

thread_local! {
    static ATTACHMENTS: RefCell<Option<Vec<Pattern>>> = const { RefCell::new(None) };
}

/// During `work`, serialising a pattern adds it to `patterns`, and deserialising takes a pattern from there.
pub fn with_attachments<T>(patterns: &mut Vec<Pattern>, work: impl FnOnce() -> T) -> T {
    ATTACHMENTS.set(Some(std::mem::take(patterns)));
    let result = work();
    *patterns = ATTACHMENTS.take().unwrap_or_default();
    result
}

/// The place of a clone of `pattern` in a list.
pub fn place_among(patterns: &[Pattern], pattern: &Pattern) -> Option<usize> {
    patterns.iter().position(|known| known.is_clone_of(pattern))
}

pub(crate) fn attach(pattern: &Pattern) -> Option<usize> {
    ATTACHMENTS.with_borrow_mut(|patterns| {
        let patterns = patterns.as_mut()?;
        Some(place_among(patterns, pattern).unwrap_or_else(|| {
            patterns.push(pattern.clone());
            patterns.len() - 1
        }))
    })
}

pub(crate) fn attached(number: usize) -> Option<Pattern> {
    ATTACHMENTS.with_borrow(|patterns| patterns.as_ref()?.get(number).cloned())
}

const EMPTY: u8 = 0;
/// The tile follows.
const LEAF: u8 = 1;
/// Joins the last four nodes.
const BRANCH: u8 = 2;
/// Gives the last node the next number.
const REMEMBER: u8 = 3;
/// The number of a remembered node follows.
const AGAIN: u8 = 4;
/// The level and the corner follow as text, up to the end of the chunk.
const END: u8 = 5;

enum Step {
    /// With whether the node may be met again.
    Visit(Tree, bool),
    Write(u8),
    Remember(Identity),
}

/// The chunks of a pattern, each about a quarter of a megabyte.
pub fn chunks(pattern: Pattern) -> impl Iterator<Item = Vec<u8>> {
    const CHUNK_BYTES: usize = 1 << 18;
    let visit = |tree: &Tree| {
        let is_shared = tree.is_shared();
        Step::Visit(tree.clone(), is_shared)
    };
    let mut steps: Vec<_> = std::iter::once(Step::Write(END)).chain(pattern.planes().iter().rev().map(visit)).collect();
    let mut numbers = FxHashMap::<Identity, u32>::default();
    std::iter::from_fn(move || {
        let mut chunk = Vec::new();
        while let Some(step) = steps.pop_if(|_| chunk.len() < CHUNK_BYTES) {
            match step {
                Step::Write(END) => {
                    let Point { x, y } = pattern.corner();
                    chunk.push(END);
                    chunk.extend(format!("{} {x} {y}", pattern.level()).bytes());
                }
                Step::Write(tag) => chunk.push(tag),
                Step::Remember(identity) => {
                    numbers.insert(identity, numbers.len() as u32);
                    chunk.push(REMEMBER);
                }
                Step::Visit(Tree::Empty, _) => chunk.push(EMPTY),
                Step::Visit(tree, true) if let Some(number) = numbers.get(&tree.identity()) => {
                    chunk.push(AGAIN);
                    chunk.extend(number.as_bytes());
                }
                Step::Visit(tree, is_shared) => {
                    steps.extend(is_shared.then(|| Step::Remember(tree.identity())));
                    if let Tree::Leaf(leaf) = &tree {
                        chunk.push(LEAF);
                        chunk.extend(leaf.tile.as_bytes());
                    } else {
                        steps.push(Step::Write(BRANCH));
                        steps.extend(tree.children().iter().rev().map(visit));
                    }
                }
            }
        }
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// Builds patterns from their [`chunks`].
#[derive(Default)]
pub struct Assembler {
    nodes: Vec<Tree>,
    remembered: Vec<Tree>,
}

impl Assembler {
    /// Returns the pattern after its last chunk. Chunks that [`chunks`] did not make give no pattern.
    pub fn add(&mut self, mut chunk: &[u8]) -> Option<Pattern> {
        loop {
            let node = match *chunk.split_off_first()? {
                EMPTY => Tree::Empty,
                LEAF => Tree::leaf(Tile::read_from_bytes(chunk.split_off(..size_of::<Tile>())?).ok()?),
                BRANCH => {
                    let [se, sw, ne, nw] = [(); 4].map(|()| self.nodes.pop().unwrap_or_default());
                    Tree::branch([nw, ne, sw, se])
                }
                REMEMBER => {
                    self.remembered.push(self.nodes.last()?.clone());
                    continue;
                }
                AGAIN => self.remembered.get(u32::read_from_bytes(chunk.split_off(..4)?).ok()? as usize)?.clone(),
                _ => break,
            };
            self.nodes.push(node);
        }
        let [level, x, y] = str::from_utf8(chunk).ok()?.split(' ').collect::<Vec<_>>()[..] else { return None };
        let corner = Point::new(x.parse::<BigInt>().ok()?, y.parse::<BigInt>().ok()?);
        Some(Pattern::from_planes(corner, level.parse().ok()?, std::mem::take(self).nodes))
    }
}
