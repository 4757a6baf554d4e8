//! Lists of neighbour counts, with Hensel's letters for the shapes that the neighbours form: `2-a3ij4`.

use super::table::{E, MOORE, N, NE, NW, S, SE, SW, W, mirrored, turned};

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

/// A bit for each shape of a count, in the order of [`SHAPES`].
type ShapeSet = u16;

/// The neighbourhoods in which a cell is born, or in which it survives.
#[derive(Default)]
pub(super) struct Conditions([ShapeSet; 9]);

/// Five or more neighbours go by the shape of the dead ones.
fn shapes(count: usize) -> &'static [(char, usize)] {
    SHAPES[count.min(8 - count)]
}

fn all_shapes(count: usize) -> ShapeSet {
    (1 << shapes(count).len().max(1)) - 1
}

fn shape_index(neighbours: usize) -> usize {
    let count = neighbours.count_ones() as usize;
    let drawn = if count > 4 { neighbours ^ MOORE } else { neighbours };
    let turns = std::iter::successors(Some(drawn), |&cells| Some(turned(cells))).take(4);
    let mut images = turns.flat_map(|cells| [cells, mirrored(cells)]);
    images.find_map(|image| shapes(count).iter().position(|&(_, shape)| shape == image)).unwrap_or(0)
}

impl Conditions {
    /// Reads a lower-case list for a neighbourhood of `neighbours` cells. Only the full eight take letters.
    pub fn parse(text: &str, neighbours: usize) -> Result<Self, String> {
        let mut conditions = Self::default();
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
                if neighbours < 8 {
                    return Err("hexagonal and von Neumann rules take no letters".into());
                }
                let index = shapes(count).iter().position(|&(name, _)| name == letter);
                listed |= 1 << index.ok_or_else(|| format!("'{letter}' is not a letter for {count} neighbours"))?;
            }
            conditions.0[count] |= match (negated, listed) {
                (false, 1..) => listed,
                _ => all_shapes(count) & !listed,
            };
        }
        Ok(conditions)
    }

    pub fn contains(&self, neighbours: usize) -> bool {
        let count = neighbours.count_ones() as usize;
        let set = self.0[count];
        set == all_shapes(count) || (set != 0 && set >> shape_index(neighbours) & 1 == 1)
    }

    /// The shortest spelling.
    pub fn spelling(&self) -> String {
        let spell = |(count, &set): (usize, &ShapeSet)| {
            let letters = |set: ShapeSet| -> String {
                shapes(count).iter().enumerate().filter(|(index, _)| set >> index & 1 == 1).map(|(_, s)| s.0).collect()
            };
            let (present, absent) = (letters(set), letters(!set));
            match set {
                0 => String::new(),
                _ if absent.is_empty() => count.to_string(),
                _ if present.len() <= absent.len() + 1 => format!("{count}{present}"),
                _ => format!("{count}-{absent}"),
            }
        };
        self.0.iter().enumerate().map(spell).collect()
    }
}
