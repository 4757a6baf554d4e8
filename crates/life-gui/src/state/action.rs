//! Every command of the window, defined once. Toolbar, menu, keys, palette and help sheet all read this table.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};
use lucide_icons::Icon;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Shortcut {
    Key(Modifiers, Key),
    /// A character, by whichever keys type it on the user's keyboard.
    Char(char),
}

impl Shortcut {
    /// The shortcut to use in a browser, which reserves some shortcuts for itself. Those get Alt in place of Ctrl, or
    /// become `None`.
    pub fn in_browser(self) -> Option<Self> {
        use Key::*;
        match self {
            Self::Key(modifiers, Tab | Q) if modifiers.ctrl || modifiers.command => None,
            Self::Key(modifiers, key @ (N | T | W | R | L | PageUp | PageDown)) if modifiers.command => {
                Some(Self::Key(Modifiers { alt: true, shift: modifiers.shift, ..Modifiers::NONE }, key))
            }
            Self::Key(_, F5) => Some(Self::Key(Modifiers::ALT, F5)),
            _ => Some(self),
        }
    }

    pub fn text(self, context: &Context) -> String {
        match self {
            Self::Key(modifiers, key) => {
                context.format_shortcut(&KeyboardShortcut::new(modifiers, key)).replace("Comma", ",")
            }
            Self::Char(c) => c.into(),
        }
    }
}

const fn key(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::NONE, key)
}

const fn shift(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// A shortcut with Ctrl even on macOS, because that system reserves Cmd+Tab and Cmd+Space.
const fn control(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::CTRL, key)
}

const fn control_shift(key: Key) -> Shortcut {
    Shortcut::Key(Modifiers::CTRL.plus(Modifiers::SHIFT), key)
}

macro_rules! actions {
    ($($group:literal { $($action:ident: $label:literal, $icon:ident, [$($shortcut:expr),*];)* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Action {
            $($($action,)*)*
        }

        impl Action {
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$action),*])),*];

            pub fn label(self) -> &'static str {
                match self {
                    $($(Self::$action => $label,)*)*
                }
            }

            pub fn icon(self) -> Icon {
                match self {
                    $($(Self::$action => Icon::$icon,)*)*
                }
            }

            fn desktop_shortcuts(self) -> &'static [Shortcut] {
                match self {
                    $($(Self::$action => const { &[$($shortcut),*] },)*)*
                }
            }
        }
    };
}

actions! {
    "Play" {
        PlayPause: "Play or pause", Play, [key(Key::Enter)];
        Stop: "Stop or cancel", CircleStop, [key(Key::Escape)];
        Step: "Step", StepForward, [key(Key::Space)];
        Advance: "Advance by the step size", ChevronsRight, [key(Key::Tab)];
        StepSize: "Step size…", Ruler, [ctrl_shift(Key::G)];
        Faster: "Faster", Rabbit, [Shortcut::Char('+'), Shortcut::Char('=')];
        Slower: "Slower", Turtle, [Shortcut::Char('-')];
        GoTo: "Go to a generation or place…", Flag, [ctrl(Key::G)];
        Identify: "Identify", Microscope, [key(Key::F6)];
        SearchSoups: "Search soups", Telescope, [];
        FindPatterns: "Find oscillators and spaceships", ScanSearch, [];
        ChooseRule: "Change the rule…", Dna, [ctrl(Key::U)];
        RuleChart: "Chart of the rule", Grid3x3, [];
        ToggleStopWhenStable: "Stop when stable", CircleStop, [];
    }
    "History" {
        Back: "Back", ChevronLeft, [key(Key::Backspace), key(Key::B)];
        Forward: "Forward", ChevronRight, [shift(Key::Backspace), key(Key::N)];
        Rewind: "Back to the start", SkipBack, [key(Key::Home)];
        Reset: "Reset", TimerReset, [ctrl(Key::R)];
        StartHere: "Start from here", FlagTriangleRight, [];
        FindParent: "Find a parent", History, [shift(Key::B)];
        Undo: "Undo", Undo2, [ctrl(Key::Z)];
        Redo: "Redo", Redo2, [ctrl_shift(Key::Z), ctrl(Key::Y)];
        ClearHistory: "Clear the history…", Trash2, [];
    }
    "Universe" {
        New: "Empty universe", FilePlus, [ctrl(Key::N)];
        Open: "Open…", FolderOpen, [ctrl(Key::O)];
        OpenClipboard: "Open the clipboard", ClipboardPaste, [ctrl_shift(Key::O)];
        Save: "Save as…", Save, [ctrl(Key::S)];
        Export: "Export a picture…", Image, [ctrl(Key::E)];
        CopyLink: "Copy link", Link, [];
        Describe: "Edit the name and comments…", PencilLine, [];
        Reload: "Reload", RefreshCw, [ctrl_shift(Key::R)];
        Random: "Random universe", Dices, [key(Key::R)];
        RandomOptions: "Random universe options…", ChevronDown, [shift(Key::R)];
    }
    "This browser" {
        DownloadEverything: "Download everything", Download, [];
        RestoreDownload: "Restore everything from a download…", Upload, [];
        GatherWork: "Bring the other browser tabs' work here", Combine, [];
    }
    "Scripts" {
        Scripts: "Scripts…", ScrollText, [];
        RunClipboard: "Run the clipboard", ClipboardCheck, [];
    }
    "Tabs" {
        NewTab: "New tab", SquarePlus, [ctrl(Key::T)];
        OpenInNewTab: "Open in a new tab…", FolderPlus, [ctrl_shift(Key::T)];
        CloseTab: "Close the tab", SquareX, [ctrl(Key::W)];
        NextTab: "Next tab", ArrowRightToLine, [control(Key::Tab), ctrl(Key::PageDown)];
        PreviousTab: "Previous tab", ArrowLeftToLine, [control_shift(Key::Tab), ctrl(Key::PageUp)];
        MoveTabLeft: "Move the tab left", ArrowLeftFromLine, [ctrl_shift(Key::PageUp)];
        MoveTabRight: "Move the tab right", ArrowRightFromLine, [ctrl_shift(Key::PageDown)];
    }
    "View" {
        ZoomIn: "Zoom in", ZoomIn, [Shortcut::Char(']')];
        ZoomOut: "Zoom out", ZoomOut, [Shortcut::Char('[')];
        Fit: "Fit", Expand, [key(Key::F)];
        Follow: "Follow", LocateFixed, [shift(Key::F)];
        TwoViews: "Two views side by side", Columns2, [key(Key::V)];
        PanLeft: "Pan left", ArrowLeft, [key(Key::ArrowLeft)];
        PanRight: "Pan right", ArrowRight, [key(Key::ArrowRight)];
        PanUp: "Pan up", ArrowUp, [key(Key::ArrowUp)];
        PanDown: "Pan down", ArrowDown, [key(Key::ArrowDown)];
        NextColours: "Next colour theme", Palette, [key(Key::C)];
    }
    "Viewer commands" {
        AddLabel: "Add a label…", Tag, [key(Key::L)];
        NextPlace: "Next point of interest", MapPin, [key(Key::J)];
        PreviousPlace: "Previous point of interest", MapPin, [shift(Key::J)];
        ObeyCommands: "Obey the viewer commands", Clapperboard, [];
    }
    "Tools" {
        DrawTool: "Draw tool", Pencil, [key(Key::F2)];
        LineTool: "Line tool", Slash, [key(Key::F3)];
        SelectTool: "Select tool", SquareDashed, [key(Key::F4)];
        PanTool: "Pan tool", Hand, [key(Key::F5)];
        Toggle: "Toggle a cell, or stamp", Stamp, [key(Key::T)];
        Lettering: "Stamp text…", Type, [shift(Key::T)];
    }
    "Marks" {
        ShowEnvelope: "Turn the envelope on", Highlighter, [key(Key::E)];
        ClearEnvelope: "Clear the envelope", BrushCleaning, [shift(Key::E)];
        DropMarks: "Drop the marks", CircleOff, [];
        CopyWithoutMarks: "Copy without marks", CopyMinus, [];
        PickState: "Draw in the state under the pointer", Pipette, [key(Key::P)];
        NextState: "Draw in the next state", SwatchBook, [Shortcut::Char('}')];
        PreviousState: "Draw in the previous state", SwatchBook, [Shortcut::Char('{')];
    }
    "Selection" {
        SelectAll: "Select all", SquareDashedMousePointer, [ctrl(Key::A)];
        Cut: "Cut", Scissors, [ctrl(Key::X)];
        Copy: "Copy", Copy, [ctrl(Key::C)];
        Paste: "Paste", ClipboardPaste, [ctrl(Key::V)];
        Clear: "Clear", Eraser, [key(Key::Delete)];
        Crop: "Crop", Crop, [shift(Key::Delete)];
        Fill: "Fill at random", Shuffle, [ctrl(Key::Num5)];
        Shrink: "Shrink the selection", Shrink, [key(Key::S)];
        FitSelection: "Fit the selection", Fullscreen, [ctrl(Key::F)];
        IdentifySelection: "Identify the selection", Microscope, [shift(Key::F6)];
        AdvanceInside: "Advance inside", SquareDot, [control(Key::Space)];
        AdvanceOutside: "Advance outside", SquareArrowOutUpRight, [shift(Key::Space)];
        RotateLeft: "Rotate left", RotateCcwSquare, [Shortcut::Char('<')];
        RotateRight: "Rotate right", RotateCwSquare, [Shortcut::Char('>')];
        FlipLeftRight: "Flip left to right", TrianglesCenterlineDashedVertical, [key(Key::X)];
        FlipTopBottom: "Flip top to bottom", TrianglesCenterlineDashedHorizontal, [key(Key::Y)];
        MoveLeft: "Move left", Move, [shift(Key::ArrowLeft)];
        MoveRight: "Move right", Move, [shift(Key::ArrowRight)];
        MoveUp: "Move up", Move, [shift(Key::ArrowUp)];
        MoveDown: "Move down", Move, [shift(Key::ArrowDown)];
        NextStampMode: "Next stamp mode", Stamp, [key(Key::M)];
    }
    "Window" {
        Library: "Library", LibraryBig, [ctrl(Key::L)];
        Inspector: "About, history and census", PanelRight, [ctrl(Key::I)];
        Palette: "Find a command…", Search, [ctrl(Key::K)];
        Settings: "Settings…", Settings, [ctrl(Key::Comma)];
        Tour: "Take the tour", GraduationCap, [];
        Help: "Help", CircleQuestionMark, [key(Key::F1), Shortcut::Char('?')];
        Quit: "Quit", LogOut, [ctrl(Key::Q)];
    }
}

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, actions)| actions.iter().copied())
    }

    pub fn shortcuts(self) -> impl Iterator<Item = Shortcut> {
        let here =
            |shortcut: &Shortcut| if cfg!(target_family = "wasm") { shortcut.in_browser() } else { Some(*shortcut) };
        self.desktop_shortcuts().iter().filter_map(here)
    }

    /// What a tooltip adds, where the label does not say enough.
    pub fn explanation(self) -> Option<&'static str> {
        Some(match self {
            Self::Back => "The generation before. At an edit, the cells just before the edit",
            Self::Forward => "The next generation. After Back, also the next edit",
            Self::Step => "Computes the next generation of these cells",
            Self::Rewind => "To the cells as they were after the last edit or load",
            Self::Undo => "Takes back the last run, edit or load",
            Self::Reset => "Back to what you built before it ran",
            Self::StartHere => "Makes this generation 0, and the place that Reset returns to",
            Self::RuleChart => "Turns single births and survivals on and off, also while playing",
            Self::ObeyCommands => "The view, speed, colours and waypoints that the pattern's [[ ]] commands ask for",
            Self::ShowEnvelope => "Marks where life has been, as LifeHistory does",
            Self::AdvanceInside => "One generation of the selected cells alone",
            Self::AdvanceOutside => "One generation of all but the selected cells",
            Self::CopyLink => "A link that holds these cells, their rule and the view",
            Self::DownloadEverything => "All tabs, histories, searches and rules that this browser keeps, as one file",
            Self::Scripts => "Runs a Golly script in Lua or Python, and gives scripts their keys",
            Self::RunClipboard => "As a Golly script in Lua or Python",
            Self::Reload => "The file or random universe as it was opened",
            Self::Fit => "Frames the action; press again for escaped gliders too",
            Self::Follow => "Keeps all cells in view until you drag",
            Self::SearchSoups => "Runs random soups by the thousand, and shows the rare things that they leave",
            Self::FindPatterns => "Searches a box for patterns of a given period and speed",
            Self::FindParent => "At generation 0, looks for cells that become these in one generation",
            Self::Identify => "Says what this universe becomes, and counts its objects",
            Self::Settings => "Dark or light theme, colours, grid lines, rule folders, engine, threads and memory",
            _ => return None,
        })
    }

    /// Whether the action changes no workspace. Only such actions are allowed while a script runs.
    pub fn leaves_workspaces_alone(self) -> bool {
        use Action::*;
        matches!(self, ZoomIn | ZoomOut | Fit | FitSelection | PanLeft | PanRight | PanUp | PanDown | NextColours)
            || matches!(self, Stop | PickState | NextState | PreviousState | Library | Inspector | Quit)
    }

    /// The first shortcut as text, or an empty string if the action has none.
    pub fn shortcut_text(self, context: &Context) -> String {
        self.shortcuts().next().map(|shortcut| shortcut.text(context)).unwrap_or_default()
    }
}
