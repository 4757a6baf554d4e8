//! Turning and mirroring.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Identity, Pattern, Point, Rect, Tile, Tree};

/// A way to turn or mirror a pattern about the cell (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Transform {
    /// A quarter turn clockwise.
    RotateClockwise,
    /// A quarter turn the other way.
    RotateAnticlockwise,
    /// A half turn.
    RotateHalf,
    /// Left and right change places.
    FlipLeftRight,
    /// Top and bottom change places.
    FlipTopBottom,
    /// Rows become columns.
    Transpose,
}

/// A transform as up to three steps, in this order: swap x and y, negate x, negate y.
struct Steps {
    swap: bool,
    negate_x: bool,
    negate_y: bool,
}

impl Transform {
    fn steps(self) -> Steps {
        let (swap, negate_x, negate_y) = match self {
            Self::RotateClockwise => (true, true, false),
            Self::RotateAnticlockwise => (true, false, true),
            Self::RotateHalf => (false, true, true),
            Self::FlipLeftRight => (false, true, false),
            Self::FlipTopBottom => (false, false, true),
            Self::Transpose => (true, false, false),
        };
        Steps { swap, negate_x, negate_y }
    }

    /// Where the cells of a rectangle go.
    pub fn of_rect(self, rect: &Rect) -> Rect {
        let steps = self.steps();
        let image = |Point { x, y }: &Point| {
            let (x, y) = if steps.swap { (y, x) } else { (x, y) };
            Point::new(if steps.negate_x { -x } else { x.clone() }, if steps.negate_y { -y } else { y.clone() })
        };
        Rect::spanning(&image(rect.top_left()), &image(rect.bottom_right()))
    }
}

impl Steps {
    fn on_tree(&self, tree: &Tree, known: &mut FxHashMap<Identity, Tree>) -> Tree {
        if let Some(image) = known.get(&tree.identity()) {
            return image.clone();
        }
        let image = match tree {
            Tree::Empty => Tree::Empty,
            Tree::Leaf(leaf) => {
                let tile = if self.swap { leaf.tile.transposed() } else { leaf.tile };
                Tree::leaf(Tile::from_rows(|y| {
                    let row = tile.row(if self.negate_y { Tile::SIDE - 1 - y } else { y });
                    if self.negate_x { row.reverse_bits() } else { row }
                }))
            }
            Tree::Branch(branch) => Tree::branch(std::array::from_fn(|quarter| {
                let (x, y) = ((quarter % 2) ^ usize::from(self.negate_x), (quarter / 2) ^ usize::from(self.negate_y));
                self.on_tree(&branch.children[if self.swap { x * 2 + y } else { y * 2 + x }], known)
            })),
        };
        if tree.is_shared() {
            known.insert(tree.identity(), image.clone());
        }
        image
    }
}

impl Pattern {
    /// The pattern turned or mirrored about the cell (0, 0).
    pub fn transformed(&self, transform: Transform) -> Self {
        let last = (BigInt::from(1) << self.level()) - 1i8;
        let root = Rect::spanning(self.corner(), &(self.corner() + &Point::new(last.clone(), last)));
        let mut known = FxHashMap::default();
        let planes = self.planes().iter().map(|plane| transform.steps().on_tree(plane, &mut known)).collect();
        Self::from_planes(transform.of_rect(&root).top_left().clone(), self.level(), planes)
    }
}
