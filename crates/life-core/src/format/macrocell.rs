//! Macrocell files: a quadtree, one node a line, children first. Neither direction ever lists cells.

use std::io::{self, Write};

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::{Format, ReadError, WriteError, signature, tag};
use crate::document::Document;
use crate::pattern::{Identity, Level, MAX_LEVEL, Pattern, Point, Tile, Tree, planes_of, set_bits, state_in};
use crate::text::{excerpt, filled_lines};

/// In a two-state file, squares of this level (8x8 cells) are the leaves, and are written with `.`, `*` and `$`.
const DRAWN_LEVEL: Level = 3;

const MAX_NODES: usize = 1 << 24;

/// A node's number: its position among the node lines, counted from 1. 0 is the empty square.
type Number = u32;

/// The top-left cell of a root of this level. It is one row lower than a centred square's, to match Golly, whose y axis
/// points up.
fn corner_of_root(level: Level) -> Point {
    let half = BigInt::from(1) << (level - 1);
    Point::new(-&half, 1 - &half)
}

/// A square smaller than a tile, a row in each word.
type Small = [u16; 16];

#[derive(Default)]
struct Nodes {
    planes: usize,
    /// Each node's level, and where its planes start in `small` or `trees`.
    places: Vec<(Level, u32)>,
    small: Vec<Small>,
    trees: Vec<Tree>,
}

impl Nodes {
    fn begin(&mut self, level: Level) {
        self.places.push((level, if level < Tile::LEVEL { self.small.len() } else { self.trees.len() } as u32));
    }

    fn add_drawn(&mut self, line: &str) -> Result<(), String> {
        let (mut rows, mut x, mut y) = (Small::default(), 0, 0);
        for byte in line.bytes() {
            match byte {
                b'$' => (x, y) = (0, y + 1),
                b'.' | b'*' if x >= 8 || y >= 8 => return Err("a leaf is larger than 8x8".into()),
                b'.' | b'*' => (rows[y], x) = (rows[y] | u16::from(byte == b'*') << x, x + 1),
                _ => return Err(format!("a leaf holds only . * and $, but this is \"{}\"", excerpt(line))),
            }
        }
        self.begin(DRAWN_LEVEL);
        self.small.push(rows);
        self.small.resize(self.small.len() + self.planes - 1, Small::default());
        Ok(())
    }

    fn add_numbered(&mut self, line: &str, draft: &mut Draft) -> Result<(), String> {
        let malformed = || format!("expected a level and four numbers, found \"{}\"", excerpt(line));
        let [level, quarters @ ..] = five_numbers(line).ok_or_else(malformed)?;
        if !(1..=MAX_LEVEL).contains(&level) {
            return Err(format!("level {level} is outside the limits of 1 to {MAX_LEVEL}"));
        }
        if level == 1 {
            self.begin(level);
            let first = self.small.len();
            self.small.resize(first + self.planes, Small::default());
            for (quarter, state) in quarters.into_iter().enumerate() {
                for plane in set_bits(planes_of(draft.state(state.into())?)).take_while(|&plane| plane < self.planes) {
                    self.small[first + plane][quarter / 2] |= 1 << (quarter % 2);
                }
            }
            return Ok(());
        }

        let mut children = [None; 4];
        for (child, number) in children.iter_mut().zip(quarters).filter(|&(_, number)| number != 0) {
            let this = self.places.len() + 1;
            match self.places.get(number as usize - 1) {
                None => return Err(format!("node {this} refers to node {number}, which does not come before it")),
                Some(&(found, start)) if found + 1 == level => *child = Some(start as usize),
                Some((found, _)) => {
                    return Err(format!("node {this} has level {level}, but its child {number} has level {found}"));
                }
            }
        }
        self.begin(level);
        for plane in 0..self.planes {
            if level > Tile::LEVEL {
                let child = |start: Option<usize>| start.map_or(Tree::Empty, |start| self.trees[start + plane].clone());
                self.trees.push(Tree::branch(children.map(child)));
                continue;
            }
            let (half, quarters) =
                (1 << (level - 1), children.map(|start| start.map_or(&[0; 16], |start| &self.small[start + plane])));
            let mut rows = [0; Tile::SIDE];
            for y in 0..half {
                rows[y] = u32::from(quarters[0][y]) | u32::from(quarters[1][y]) << half;
                rows[y + half] = u32::from(quarters[2][y]) | u32::from(quarters[3][y]) << half;
            }
            match level {
                Tile::LEVEL => self.trees.push(Tree::leaf(Tile::from_rows(|y| rows[y]))),
                _ => self.small.push(std::array::from_fn(|y| rows[y] as u16)),
            }
        }
        Ok(())
    }

    fn root(&self) -> Pattern {
        let Some(&(level, start)) = self.places.last() else { return Pattern::empty() };
        let planes = match level {
            Tile::LEVEL.. => self.trees[start as usize..].to_vec(),
            _ => {
                let tile = |rows: &Small| Tile::from_rows(|y| rows.get(y).map_or(0, |&row| row.into()));
                self.small[start as usize..].iter().map(|rows| Tree::leaf(tile(rows))).collect()
            }
        };
        Pattern::from_planes(corner_of_root(level), level.max(Tile::LEVEL), planes)
    }
}

fn five_numbers(line: &str) -> Option<[u32; 5]> {
    let (mut numbers, mut words) = ([0; 5], line.split_ascii_whitespace());
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

pub(super) fn read(text: &str, draft: &mut Draft) -> Result<(), ReadError> {
    let mut nodes = Nodes::default();
    for line in filled_lines(text) {
        let at_line = |cause: String| ReadError::at(line.number, cause);
        if !nodes.places.is_empty() && signature::starts_pattern(line.text) {
            draft.warn_of_another_pattern();
            break;
        }
        if let Some(tagged) = line.text.strip_prefix('#') {
            if let Some(rule) = tag::rule(tagged, 'R') {
                if !nodes.places.is_empty() {
                    return Err(at_line("the rule must come before the nodes".into()));
                }
                draft.set_rule(rule, line.number)?;
            } else if let Some(count) = tag::generation(tagged) {
                draft.document.generation = count.parse().map_err(|error| ReadError::at(line.number, error))?;
            } else if tagged.starts_with("FRAMES") {
                draft.warn("the file holds a timeline; only its last pattern was read");
            } else if !tagged.starts_with("FRAME") {
                draft.add_tagged_beside('R', tagged);
            }
            continue;
        }
        nodes.planes = draft.document.rule.planes();
        match line.text.as_bytes()[0] {
            _ if nodes.places.len() * nodes.planes >= MAX_NODES => {
                Err(format!("the tree has more than {MAX_NODES} nodes, which is the limit"))
            }
            b'[' if nodes.places.is_empty() => Ok(()),
            b'.' | b'*' | b'$' => nodes.add_drawn(line.text),
            _ => nodes.add_numbered(line.text, draft),
        }
        .map_err(at_line)?;
    }
    draft.document.pattern = nodes.root();
    Ok(())
}

#[derive(PartialEq, Eq, Hash)]
enum Line {
    Drawn([u8; 8]),
    Numbered(Level, [Number; 4]),
}

struct Writer<'a, W> {
    sink: &'a mut W,
    two_states: bool,
    lines: FxHashMap<Line, Number>,
    shared: FxHashMap<Vec<Identity>, Number>,
}

impl<W: Write> Writer<'_, W> {
    fn tree(&mut self, planes: &[&Tree], level: Level) -> io::Result<Number> {
        if planes[0].is_empty() {
            return Ok(0);
        }
        let key = planes[0].is_shared().then(|| planes.iter().map(|plane| plane.identity()).collect::<Vec<_>>());
        if let Some(&number) = key.as_ref().and_then(|key| self.shared.get(key)) {
            return Ok(number);
        }
        let number = if level == Tile::LEVEL {
            self.part(&planes.iter().map(|plane| plane.tile()).collect::<Vec<_>>(), 0, 0, level)?
        } else {
            self.numbered(level, |writer, quarter| {
                writer.tree(&planes.iter().map(|plane| &plane.children()[quarter]).collect::<Vec<_>>(), level - 1)
            })?
        };
        self.shared.extend(key.map(|key| (key, number)));
        Ok(number)
    }

    /// Writes the square of `level` at (`x`, `y`) within a tile, and returns its node number. At level 0 it returns the
    /// cell's state instead.
    fn part(&mut self, planes: &[&Tile], x: usize, y: usize, level: Level) -> io::Result<Number> {
        match level {
            0 => Ok(state_in(planes.iter().copied(), x, y).into()),
            DRAWN_LEVEL if self.two_states => {
                self.line(Line::Drawn(std::array::from_fn(|row| (planes[0].row(y + row) >> x) as u8)))
            }
            _ => self.numbered(level, |writer, quarter| {
                writer.part(planes, x + ((quarter % 2) << (level - 1)), y + ((quarter / 2) << (level - 1)), level - 1)
            }),
        }
    }

    fn numbered(
        &mut self,
        level: Level,
        quarter: impl Fn(&mut Self, usize) -> io::Result<Number>,
    ) -> io::Result<Number> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.line(Line::Numbered(level, quarters))
    }

    /// Writes a node's line unless the node is empty or an equal line has been written, and returns the node's number.
    fn line(&mut self, line: Line) -> io::Result<Number> {
        match (&line, self.lines.get(&line)) {
            (_, Some(&number)) => return Ok(number),
            (Line::Drawn([0, 0, 0, 0, 0, 0, 0, 0]) | Line::Numbered(_, [0, 0, 0, 0]), _) => return Ok(0),
            (Line::Numbered(level, [nw, ne, sw, se]), _) => writeln!(self.sink, "{level} {nw} {ne} {sw} {se}")?,
            (Line::Drawn(rows), _) => {
                for row in &rows[..rows.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1)] {
                    let cells: [u8; 8] = std::array::from_fn(|x| if row >> x & 1 == 1 { b'*' } else { b'.' });
                    self.sink.write_all(&cells[..8 - row.leading_zeros() as usize])?;
                    self.sink.write_all(b"$")?;
                }
                self.sink.write_all(b"\n")?;
            }
        }
        let number = self.lines.len() as Number + 1;
        self.lines.insert(line, number);
        Ok(number)
    }
}

pub(super) fn write(document: &Document, sink: &mut impl Write) -> Result<(), WriteError> {
    writeln!(sink, "[M2] (life)\n#R {}", document.rule)?;
    if !document.generation.is_zero() {
        writeln!(sink, "#G {}", document.generation)?;
    }
    document.write_text(["#N ", "#O ", "#C "], sink)?;
    let Some(bounds) = document.pattern.bounds() else { return Ok(()) };
    let holds_all = |&level: &Level| {
        let corner = corner_of_root(level);
        [bounds.top_left(), bounds.bottom_right()].map(|cell| cell - &corner).iter().all(|Point { x, y }| {
            [x, y].iter().all(|along| **along >= BigInt::ZERO && along.bits() <= u64::from(level))
        })
    };
    let level = (Tile::LEVEL..=MAX_LEVEL).find(holds_all).ok_or(WriteError::too_large(Format::Macrocell))?;
    let planes = document.pattern.window(&corner_of_root(level), level);
    let mut writer = Writer {
        sink,
        two_states: document.rule.states() == 2,
        lines: FxHashMap::default(),
        shared: FxHashMap::default(),
    };
    writer.tree(&planes.iter().collect::<Vec<_>>(), level)?;
    if writer.lines.len() * document.rule.planes() > MAX_NODES {
        return Err(WriteError::too_large(Format::Macrocell));
    }
    Ok(())
}
