//! Layers, which are Golly's name for what the window shows as tabs.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use life_core::{BigUint, Cancel, Document, EngineSettings, Generation, Point, Rect, Rule, Scale, Viewport};
use life_explorer::{Call, Contents, Snapshot, Workspace};

/// What the clones of a layer share.
pub(crate) struct Shared {
    /// It stays in one transaction, and so keeps no history.
    pub workspace: Workspace,
    /// What `reset` returns to. `None` until it is known.
    pub start: Option<Start>,
    pub start_generation: Generation,
    /// The tab's contents before the script began. `None` if the script has added this layer or opened another universe
    /// in it.
    pub before: Option<Contents>,
    pub algorithm: &'static str,
    /// The file that was opened.
    pub path: PathBuf,
}

#[derive(Clone)]
pub(crate) struct Start {
    pub document: Document,
    pub selection: Option<Rect>,
    /// The step's base and exponent at the start. `None` if the start is from before the script began.
    pub step: Option<(i64, i64)>,
}

impl Shared {
    pub fn new(contents: Contents, settings: EngineSettings) -> Self {
        let mut workspace = Workspace::holding(contents.clone());
        workspace.set_limits(settings, 0);
        workspace.begin_transaction();
        Self {
            workspace,
            start: None,
            start_generation: contents.history.construction(contents.position.chapter).generation,
            algorithm: algorithm_for(contents.rule(), "QuickLife"),
            before: Some(contents),
            path: PathBuf::new(),
        }
    }

    /// The state that `reset` returns to. If the user ran the universe before the script began, it is where Reset would
    /// lead in the window.
    pub fn start(&mut self, cancel: &Cancel) -> Result<Option<Start>> {
        if let (None, Some(before)) = (&self.start, &self.before) {
            let mut workspace = Workspace::holding(before.clone());
            workspace.apply(Call::Reset, cancel)?;
            self.start = Some(Start {
                document: workspace.contents().document(),
                selection: before.selection.clone(),
                step: None,
            });
        }
        Ok(self.start.clone())
    }
}

/// The names of Golly's algorithms, in Golly's order. Choosing one changes only what `getalgo` and `getbase` return,
/// and not the engine.
pub(crate) const ALGORITHMS: [&str; 7] =
    ["QuickLife", "HashLife", "Generations", "Larger than Life", "JvN", "Super", "RuleLoader"];

/// The algorithm that Golly would switch to for a rule.
pub(crate) fn algorithm_for(rule: &Rule, before: &'static str) -> &'static str {
    let spelling = rule.without_grid().to_string();
    match () {
        () if rule.file_text().is_some() => "RuleLoader",
        () if rule.marking().is_some() || spelling.ends_with("Investigator") => "Super",
        () if spelling.starts_with('R') => "Larger than Life",
        () if ["JvN29", "Nobili32", "Hutton32"].contains(&&*spelling) => "JvN",
        () if rule.states() > 2 => "Generations",
        () if before == "HashLife" => before,
        () => "QuickLife",
    }
}

pub(crate) fn default_base(algorithm: &str) -> i64 {
    if matches!(algorithm, "QuickLife" | "Larger than Life") { 10 } else { 8 }
}

/// The part of a layer that is not shared with its clones.
#[derive(Clone)]
pub struct Layer {
    /// The id that the front end gave the layer. A layer that the script has added gets an id above all of the front
    /// end's.
    pub id: u64,
    pub name: String,
    pub viewport: Viewport,
    /// Whether the script has moved the view since the last update.
    pub(crate) has_moved: bool,
    /// The index of its [`Shared`] in the session.
    pub(crate) shared: usize,
    pub(crate) base: i64,
    pub(crate) exponent: i64,
    pub(crate) cursor: String,
    /// What `setcolors` has set: a state, and its red, green and blue.
    pub(crate) colours: Vec<[i64; 4]>,
}

impl Layer {
    pub const LARGEST_MAGNIFICATION: i64 = 5;

    /// Without a viewport, the layer looks at (0, 0) on a screen of a usual size.
    pub fn new(id: u64, name: String, viewport: Option<Viewport>) -> Self {
        let origin = Rect::spanning(&Point::default(), &Point::default());
        let viewport = viewport.unwrap_or_else(|| Viewport::centred_on(&origin, Scale::pixels(32), [1000, 700]));
        Self {
            id,
            name,
            viewport,
            has_moved: false,
            shared: 0,
            base: 10,
            exponent: 0,
            cursor: "Draw".into(),
            colours: Vec::new(),
        }
    }

    /// The generations that `step` advances by: `base` to the power of `exponent`.
    pub(crate) fn step(&self) -> Generation {
        /// Any larger step is refused by the engines.
        const LARGEST_EXPONENT: i64 = 1001;
        BigUint::from(self.base.unsigned_abs()).pow(self.exponent.clamp(0, LARGEST_EXPONENT) as u32).into()
    }
}

/// A layer as the front end is to show it.
pub struct LayerState {
    pub id: u64,
    pub name: String,
    pub snapshot: Arc<Snapshot>,
    /// Whether the script has opened or begun another universe in the layer.
    pub is_new_universe: bool,
    /// `None` unless the script has moved the view since the last update.
    pub viewport: Option<Viewport>,
    /// The step size in generations. `None` if it is 1.
    pub step: Option<Generation>,
}
