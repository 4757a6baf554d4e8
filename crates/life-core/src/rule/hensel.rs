//! Lists of neighbour counts, with Hensel's letters for the shapes that the neighbours form: `2-a3ij4`.

use super::table::{E, N, NE, NW, S, SE, SW, W};
use crate::pattern::set_bits;

/// One example of each shape of 1 to 4 neighbours, by letter.
#[rustfmt::skip]
const SHAPES: [&[(char, usize)]; 5] = [
    &[],
    &[('c', NE), ('e', N)],
    &[('a', N | NE), ('c', NE | SE), ('e', N | E), ('i', N | S), ('k', N | SE), ('n', NE | SW)],
    &[
        ('a', N | NE | E), ('c', NE | SE | SW), ('e', N | E | S), ('i', N | NE | NW), ('j', N | NE | W),
        ('k', N | E | SW), ('n', N | NE | SE), ('q', N | NE | SW), ('r', N | NE | S), ('y', N | SE | SW),
    ],
    &[
        ('a', N | NE | E | SE), ('c', NE | SE | SW | NW), ('e', N | E | S | W), ('i', N | NE | SE | S),
        ('j', N | NE | S | W), ('k', N | NE | SE | W), ('n', N | NE | SE | NW), ('q', N | NE | E | SW),
        ('r', N | NE | E | S), ('t', N | NE | S | NW), ('w', N | NE | SW | W), ('y', N | NE | SE | SW),
        ('z', N | NE | S | SW),
    ],
];

/// The shapes for hexagonal rules. Their letters come from chemistry: ortho, meta and para.
const HEXAGONAL_SHAPES: [&[(char, usize)]; 4] =
    [&[], &[], &[('o', N | E), ('m', N | SE), ('p', N | S)], &[('o', N | E | SE), ('m', N | E | S), ('p', N | SE | W)]];

/// A bit for each shape of a count, in the order of [`SHAPES`].
type ShapeSet = u16;

/// The neighbourhoods in which a cell is born, or in which it survives.
pub(super) struct Conditions {
    ring: Ring,
    sets: [ShapeSet; 9],
}

/// How many neighbours a cell has.
#[derive(Clone, Copy)]
struct Ring(usize);

impl Ring {
    /// The shapes of `count` live neighbours, by letter. If more than half of the neighbours are alive, the letter
    /// names the shape of the dead ones.
    fn shapes(self, count: usize) -> &'static [(char, usize)] {
        let fewer = count.min(self.0.saturating_sub(count));
        match self.0 {
            8 => SHAPES[fewer],
            6 => HEXAGONAL_SHAPES[fewer],
            _ => &[],
        }
    }

    fn all_shapes(self, count: usize) -> ShapeSet {
        (1 << self.shapes(count).len().max(1)) - 1
    }

    fn shape_index(self, neighbours: usize) -> usize {
        let (ring, step): (&[usize], usize) =
            if self.0 == 6 { (&[N, E, SE, S, W, NW], 1) } else { (&[N, NE, E, SE, S, SW, W, NW], 2) };
        let count = neighbours.count_ones() as usize;
        let drawn = if 2 * count > self.0 { !neighbours } else { neighbours };
        let image = |turn: usize, direction: usize| -> usize {
            (0..self.0).filter(|&at| drawn & ring[at] != 0).map(|at| ring[(turn + direction * at) % self.0]).sum()
        };
        let mut images = (0..self.0).step_by(step).flat_map(|turn| [image(turn, 1), image(turn, self.0 - 1)]);
        images.find_map(|image| self.shapes(count).iter().position(|&(_, shape)| shape == image)).unwrap_or(0)
    }
}

impl Conditions {
    /// Reads a lower-case list for a neighbourhood of `neighbours` cells. With four neighbours, letters are an error.
    pub fn parse(text: &str, neighbours: usize) -> Result<Self, String> {
        let ring = Ring(neighbours);
        let mut conditions = Self { ring, sets: [0; 9] };
        let mut chars = text.chars().peekable();
        while let Some(digit) = chars.next() {
            let count = digit.to_digit(10).ok_or_else(|| format!("expected a neighbour count, found '{digit}'"))?;
            let count = count as usize;
            if count > neighbours {
                return Err(format!("no cell has {count} neighbours; the most is {neighbours}"));
            }
            let negated = chars.next_if_eq(&'-').is_some();
            let mut listed: ShapeSet = 0;
            while let Some(letter) = chars.next_if(char::is_ascii_alphabetic) {
                if neighbours == 4 {
                    return Err("von Neumann rules take no letters".into());
                }
                let index = ring.shapes(count).iter().position(|&(name, _)| name == letter);
                listed |= 1 << index.ok_or_else(|| format!("'{letter}' is not a letter for {count} neighbours"))?;
            }
            conditions.sets[count] |= match (negated, listed) {
                (false, 1..) => listed,
                _ => ring.all_shapes(count) & !listed,
            };
        }
        Ok(conditions)
    }

    /// The shapes for which `holds` is true in at least one orientation. `counted` has a bit for each cell of the
    /// neighbourhood.
    pub fn of(counted: usize, holds: impl Fn(usize) -> bool) -> Self {
        let mut conditions = Self { ring: Ring(counted.count_ones() as usize), sets: [0; 9] };
        for neighbours in (0..=counted).filter(|&cells| cells & !counted == 0 && holds(cells)) {
            conditions.sets[neighbours.count_ones() as usize] |= 1 << conditions.ring.shape_index(neighbours);
        }
        conditions
    }

    pub fn contains(&self, neighbours: usize) -> bool {
        let count = neighbours.count_ones() as usize;
        let set = self.sets[count];
        set == self.ring.all_shapes(count) || (set != 0 && set >> self.ring.shape_index(neighbours) & 1 == 1)
    }

    /// Each count with each of its letters, such as `2a`. A count that has no letters stands alone.
    pub fn items(&self) -> Vec<String> {
        let of_count = |count: usize| {
            let letter = move |index: usize| String::from_iter(self.ring.shapes(count).get(index).map(|shape| shape.0));
            set_bits(self.sets[count].into()).map(move |index| format!("{count}{}", letter(index)))
        };
        (0..self.sets.len()).flat_map(of_count).collect()
    }

    /// The shortest spelling.
    pub fn spelling(&self) -> String {
        let spell = |(count, &set): (usize, &ShapeSet)| {
            let letters = |set: ShapeSet| -> String {
                self.ring
                    .shapes(count)
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| set >> index & 1 == 1)
                    .map(|(_, s)| s.0)
                    .collect()
            };
            let (present, absent) = (letters(set), letters(!set));
            match set {
                0 => String::new(),
                _ if absent.is_empty() => count.to_string(),
                _ if present.len() <= absent.len() + 1 => format!("{count}{present}"),
                _ => format!("{count}-{absent}"),
            }
        };
        self.sets.iter().enumerate().map(spell).collect()
    }
}
