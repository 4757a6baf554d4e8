//! Reading and writing patterns and pictures.

use std::path::{Path, PathBuf};

use life_core::{Cancel, Document, Format, Picture, Warning};
use life_host::files::{self, Cancellable, PictureFormat};
use life_host::sources::{Opened, Source};
use life_host::words::shown;
use life_host::{rules, saving};
use pyo3::exceptions::PyFileNotFoundError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::pattern::Pattern;
use crate::values::{exception, refusal, rule_folders, warn};
use crate::work::{interruptible, with_stack, without_gil};

fn format_named(name: Option<&str>) -> PyResult<Option<Format>> {
    name.map(|name| name.parse().map_err(refusal)).transpose()
}

fn with_warnings(opened: impl Into<Opened>) -> (Pattern, Vec<Warning>) {
    let Opened { document, warnings, .. } = opened.into();
    (document.with_marks_as_states().into(), warnings)
}

fn warned<T>(py: Python<'_>, (result, warnings): (T, Vec<Warning>)) -> PyResult<T> {
    warn(py, &warnings).map(|()| result)
}

/// Reads a pattern file in any format. If there is no such file, `source` may be a name from the catalog, an apgcode or
/// a link.
///
/// Rule files are looked for beside the pattern file, in the folders `rules`, and where the command line looks.
#[pyfunction]
#[pyo3(signature = (source, *, format = None, rules = Vec::new()))]
pub fn load(py: Python<'_>, source: PathBuf, format: Option<&str>, rules: Vec<PathBuf>) -> PyResult<Pattern> {
    let named = Source::named(&source, format_named(format)?);
    let read = |cancel: &Cancel| named.read(&rule_folders(&rules), cancel).map(with_warnings).map_err(exception);
    match &named {
        Source::File(path, _) if !path.exists() => Err(PyFileNotFoundError::new_err(format!(
            "{}: there is no such file, and no such name in the catalog",
            shown(path)
        ))),
        Source::Catalog(_) | Source::Apgcode(_) => warned(py, with_stack(false, || read(&Cancel::new()))?),
        _ => warned(py, interruptible(py, read)?),
    }
}

pub fn parse(py: Python<'_>, text: &str, format: Option<&str>) -> PyResult<Pattern> {
    let format = format_named(format)?;
    let read = || Document::read_with(text.as_bytes(), "", format, &rule_folders(&[".".into()])).map(with_warnings);
    warned(py, without_gil(py, true, read).map_err(exception)?)
}

fn text_of(py: Python<'_>, document: &Document, is_deep: bool, format: Format) -> PyResult<(String, Vec<Warning>)> {
    let mut bytes = Vec::new();
    let warnings = without_gil(py, is_deep, || files::write_document(document, Path::new(""), format, &mut bytes));
    Ok((String::from_utf8_lossy(&bytes).into(), warnings.map_err(exception)?))
}

pub fn to_text(py: Python<'_>, pattern: &Pattern, format: &str) -> PyResult<String> {
    warned(py, text_of(py, &pattern.document, pattern.is_deep, format.parse().map_err(refusal)?)?)
}

/// The pattern as macrocell text followed by its rule file, for another process that may not have that file.
pub fn to_portable_text(py: Python<'_>, pattern: &Pattern) -> PyResult<String> {
    let text = without_gil(py, pattern.is_deep, || rules::self_contained(&pattern.document, Format::Macrocell));
    Ok(String::from_utf8_lossy(&text.map_err(exception)?).into())
}

pub fn save(py: Python<'_>, pattern: &Pattern, path: &Path) -> PyResult<()> {
    let document = &pattern.document;
    let warnings = interruptible(py, |cancel| {
        let write = |file: &mut std::fs::File| match (
            PictureFormat::for_path(path),
            Format::for_file_name(&files::file_name(path)),
        ) {
            (Some(format), _) => format
                .write(&Picture::new(document.clone()), None, Cancellable(file, cancel), cancel)
                .map(|()| Vec::new()),
            (_, Some(format)) => files::write_document(document, path, format, Cancellable(file, cancel)),
            _ => anyhow::bail!("the name gives no format; end it in .rle, .mc, .cells, .lif, .txt, .png or .gif"),
        };
        saving::save(path, write).map_err(exception)
    })?;
    warn(py, &warnings)
}

fn draw(py: Python<'_>, pattern: &Pattern, format: PictureFormat, frames: Option<u32>) -> PyResult<Vec<u8>> {
    interruptible(py, |cancel| {
        let mut bytes = Vec::new();
        format.write(&Picture::new(pattern.document.clone()), frames, &mut bytes, cancel).map_err(exception)?;
        Ok(bytes)
    })
}

pub fn png(py: Python<'_>, pattern: &Pattern) -> PyResult<Vec<u8>> {
    draw(py, pattern, PictureFormat::Png, None)
}

pub fn animate(py: Python<'_>, pattern: &Pattern, frames: Option<u32>) -> PyResult<Animation> {
    Ok(Animation { gif: PyBytes::new(py, &draw(py, pattern, PictureFormat::Gif, frames)?).unbind() })
}

/// A looping picture, which a notebook shows.
#[pyclass(frozen, module = "life")]
pub struct Animation {
    /// The bytes of the GIF file.
    #[pyo3(get)]
    gif: Py<PyBytes>,
}

#[pymethods]
impl Animation {
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let encoded = py.import("base64")?.call_method1("b64encode", (&self.gif,))?.call_method0("decode")?;
        Ok(format!(r#"<img alt="An animated pattern" src="data:image/gif;base64,{}">"#, encoded.cast::<PyString>()?))
    }
}
