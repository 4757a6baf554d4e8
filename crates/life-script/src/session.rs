//! The state of one run of a script.

use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};
use life_core::{Cancel, Document, EngineSettings, Generation, Pattern, Point, Rect, Rule, Scale, Universe, Viewport};
use life_explorer::{Call, Contents, Reply, Snapshot, Workspace};

use crate::folders::Folders;
use crate::frontend::Frontend;
use crate::gathering::Gathered;
use crate::layer::{Layer, LayerState, Shared, algorithm_for, default_base};
use crate::value::{Arguments, Value};

/// The error text that ends a script without counting as a failure. Golly's own packages test for this text.
pub const ABORTED: &str = "GOLLY: ABORT SCRIPT";

/// After it has been stopped, a script has this long to clean up.
pub(crate) const CLEAN_UP_TIME: Duration = Duration::from_millis(500);

pub struct Command {
    pub name: &'static str,
    pub(crate) run: fn(&mut Session, Arguments<'_>) -> Result<Value>,
}

/// A table of [`Command`]s, each a name and an expression whose result converts into a [`Value`].
macro_rules! command_table {
    ($($name:literal => |$session:pat_param, $arguments:pat_param| $result:expr,)*) => {
        pub(super) const COMMANDS: &[$crate::session::Command] = &[
            $($crate::session::Command { name: $name, run: |$session, $arguments| Ok($crate::value::Value::from($result)) },)*
        ];
    };
}
pub(crate) use command_table;

pub struct Session {
    /// Cancel this to stop the script. Every command then fails with [`ABORTED`].
    pub cancel: Cancel,
    pub folders: Folders,
    /// Answers for the next questions, which are then not asked.
    pub answers: VecDeque<String>,
    /// The program that runs Python scripts, if that is not `python3`.
    pub python: Option<PathBuf>,
    /// What the script has passed to `os.exit` or `sys.exit`.
    pub exit_status: i32,
    pub(crate) frontend: Box<dyn Frontend>,
    pub(crate) settings: EngineSettings,
    pub(crate) layers: Vec<Layer>,
    pub(crate) current: usize,
    pub(crate) shared: Vec<Shared>,
    pub(crate) last_id: u64,
    pub(crate) gathered: Gathered,
    /// The universe that `evolve` and `advance` use. It is kept between calls, because its caches speed up later runs.
    spare: Option<Universe>,
    /// The text that the script copied last. While this is `None`, the front end's clipboard is read.
    pub(crate) clipboard: Option<String>,
    pub(crate) options: HashMap<String, i64>,
    pub(crate) colours: HashMap<String, [i64; 3]>,
    pub(crate) updates_always: bool,
    pub(crate) began: Instant,
    /// The error that the script has caught and passed to `continue`.
    pub(crate) caught_error: String,
    /// Runs a script that this script opens.
    pub(crate) run_script: fn(&mut Session, &Path) -> Result<()>,
}

impl Session {
    /// `current` is an index into the layers, of which there must be at least one.
    pub fn new(
        layers: Vec<(Layer, Contents)>,
        current: usize,
        frontend: Box<dyn Frontend>,
        folders: Folders,
        settings: EngineSettings,
    ) -> Self {
        let shared: Vec<_> = layers.iter().map(|(_, contents)| Shared::new(contents.clone(), settings)).collect();
        let layers = layers.into_iter().enumerate().map(|(at, (layer, _))| Layer {
            shared: at,
            base: default_base(shared[at].algorithm),
            ..layer
        });
        Self {
            cancel: Cancel::new(),
            folders,
            answers: VecDeque::new(),
            python: None,
            exit_status: 0,
            frontend,
            settings,
            layers: layers.collect(),
            current,
            shared,
            last_id: u64::MAX / 2,
            gathered: Gathered::default(),
            spare: None,
            clipboard: None,
            options: HashMap::new(),
            colours: HashMap::new(),
            updates_always: false,
            began: Instant::now(),
            caught_error: String::new(),
            run_script: |_, _| bail!("a script can open another only under `life script`, or in the window"),
        }
    }

    /// A session whose one layer holds a document.
    pub fn of(document: Document, frontend: Box<dyn Frontend>, folders: Folders, settings: EngineSettings) -> Self {
        let layer = Layer::new(0, document.name.clone().unwrap_or("untitled".into()), None);
        Self::new(vec![(layer, Workspace::new(document).contents().clone())], 0, frontend, folders, settings)
    }

    /// Runs a command. Any error other than `ABORTED` starts with the command's name.
    pub fn call(&mut self, command: &Command, arguments: &[Value]) -> Result<Value> {
        self.set_gathered_cells();
        if self.cancel.is_cancelled() && command.name != "continue" {
            bail!(ABORTED);
        }
        let result = (command.run)(self, Arguments(arguments));
        if self.updates_always {
            self.update();
        } else if command.name == "setcell" {
            self.start_gathering();
        }
        result.map_err(|error| match format!("{error:#}") {
            message if self.cancel.is_cancelled() || message == ABORTED => anyhow!(ABORTED),
            message => anyhow!("{}: {message}", command.name),
        })
    }

    /// Hands every layer to the front end.
    pub fn update(&mut self) {
        self.set_gathered_cells();
        let shared = &mut self.shared;
        let mut states = self.layers.iter_mut().map(|layer| {
            let Shared { workspace, before, .. } = &mut shared[layer.shared];
            workspace.contents();
            LayerState {
                id: layer.id,
                name: layer.name.clone(),
                snapshot: Arc::new(Snapshot::of(workspace)),
                is_new_universe: before.is_none(),
                viewport: std::mem::take(&mut layer.has_moved).then(|| layer.viewport.clone()),
                step: (layer.exponent > 0).then(|| layer.step()),
            }
        });
        self.frontend.update(&mut states, self.current);
    }

    pub(crate) fn layer(&mut self) -> &mut Layer {
        &mut self.layers[self.current]
    }

    pub(crate) fn shared(&mut self) -> &mut Shared {
        &mut self.shared[self.layers[self.current].shared]
    }

    pub(crate) fn rule(&self) -> &Rule {
        self.shared[self.layers[self.current].shared].workspace.rule()
    }

    /// The contents of the current layer's workspace.
    pub fn contents(&mut self) -> &Contents {
        self.set_gathered_cells();
        self.shared().workspace.contents()
    }

    pub(crate) fn apply(&mut self, call: Call) -> Result<Reply> {
        self.shared[self.layers[self.current].shared].workspace.apply(call, &self.cancel)
    }

    pub(crate) fn selection(&mut self) -> Result<Rect> {
        self.contents().selection.clone().context("there is no selection")
    }

    /// Replaces the cells, the rule or the generation of the current universe.
    pub(crate) fn replace(&mut self, document: Document, selection: Option<Rect>) -> Result<()> {
        if document.rule != *self.rule() {
            self.set_algorithm(algorithm_for(&document.rule, self.shared[self.layers[self.current].shared].algorithm));
            self.layer().colours.clear();
        }
        self.apply(Call::Replace { title: String::new(), document, selection, is_new_universe: false }).map(drop)
    }

    /// Begins another universe in the current layer.
    pub fn open(&mut self, document: Document, name: String) -> Result<()> {
        self.set_gathered_cells();
        let mut document = document.with_marks_as_states();
        let shared = self.shared();
        (shared.start, shared.before, shared.path) = (None, None, PathBuf::new());
        shared.start_generation = document.generation.clone();
        document.name.get_or_insert_with(|| name.clone());
        self.replace(document, None)?;
        let base = default_base(self.shared().algorithm);
        let layer = self.layer();
        (layer.name, layer.base, layer.exponent) = (name, base, 0);
        layer.colours.clear();
        Ok(())
    }

    /// Notes the file that the current layer was read from.
    pub fn set_file(&mut self, path: &Path) {
        (self.layer().name, self.shared().path) = (life_host::files::file_name(path), path.into());
    }

    pub(crate) fn set_algorithm(&mut self, algorithm: &'static str) {
        if std::mem::replace(&mut self.shared().algorithm, algorithm) != algorithm {
            (self.layer().base, self.layer().exponent) = (default_base(algorithm), 0);
        }
    }

    /// Advances `cells` by `count` generations under the current rule. `start` is the generation that they are in.
    pub(crate) fn evolved(&mut self, cells: Pattern, start: &Generation, count: u64) -> Result<Pattern> {
        let rule = self.rule().clone();
        self.spare.take_if(|spare| *spare.rule() != rule);
        let universe =
            self.spare.get_or_insert_with(|| Universe::new(Pattern::empty(), rule).with_settings(self.settings));
        universe.reset(cells, start.clone());
        ensure!(universe.advance_towards(&(start + count), Duration::MAX, &self.cancel)?, ABORTED);
        Ok(universe.pattern())
    }

    /// The view of the current layer.
    pub(crate) fn viewport(&mut self) -> &Viewport {
        let layer = &mut self.layers[self.current];
        if !layer.has_moved
            && let Some(viewport) = self.frontend.viewport(layer.id)
        {
            layer.viewport = viewport;
        }
        &layer.viewport
    }

    pub(crate) fn look_at(&mut self, centre: &Point, scale: Scale) {
        let viewport = Viewport::centred_on(&Rect::spanning(centre, centre), scale, self.viewport().size());
        (self.layer().viewport, self.layer().has_moved) = (viewport, true);
    }
}
