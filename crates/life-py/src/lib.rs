//! The Python package. `python/life/_core.pyi` has its types, and `docs/python.md` is its manual.

mod analysis;
mod arrays;
mod catalog;
mod files;
mod find;
mod golly;
mod matching;
mod pattern;
mod pickles;
mod profile;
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
    use crate::find::{Findings, find, parents};
    #[pymodule_export]
    use crate::golly::Golly;
    #[pymodule_export]
    use crate::pattern::{Pattern, lettering, random};
    #[pymodule_export]
    use crate::profile::Profile;
    #[pymodule_export]
    use crate::rule::Rule;
    #[pymodule_export]
    use crate::search::{Census, search};
    #[pymodule_export]
    use crate::universe::Universe;
}
