//! The Python package. `python/life/_core.pyi` has its types, and `docs/python.md` is its manual.

mod analysis;
mod arrays;
mod catalog;
mod files;
mod golly;
mod matching;
mod pattern;
mod pickles;
mod rule;
mod search;
mod universe;
mod values;
mod work;

#[pyo3::pymodule(name = "_core")]
mod module {
    #[pymodule_export]
    use crate::analysis::{Analysis, Object};
    #[pymodule_export]
    use crate::catalog::{CatalogEntry, catalog};
    #[pymodule_export]
    use crate::files::{Animation, load};
    #[pymodule_export]
    use crate::golly::Golly;
    #[pymodule_export]
    use crate::pattern::{Pattern, random};
    #[pymodule_export]
    use crate::rule::Rule;
    #[pymodule_export]
    use crate::search::{Census, search};
    #[pymodule_export]
    use crate::universe::Universe;
}
