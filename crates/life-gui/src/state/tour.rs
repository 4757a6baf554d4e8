//! The tour for newcomers. Its pages are ordinary pattern files, whose `[[ ]]` commands set the camera and captions.

use std::sync::LazyLock;

use life_core::Document;

pub static PAGES: LazyLock<[Document; 6]> = LazyLock::new(|| {
    [
        include_str!("../../tour/1-rule.rle"),
        include_str!("../../tour/2-kinds.rle"),
        include_str!("../../tour/3-gun.rle"),
        include_str!("../../tour/4-soup.rle"),
        include_str!("../../tour/5-rewind.rle"),
        include_str!("../../tour/6-far.rle"),
    ]
    .map(|text| text.parse().expect("the tour's pages are well formed"))
});

/// The index of the tour page that a document is, if any. Pages are recognised by name, so the tour also continues
/// after a restart.
pub fn page_of(document: &Document) -> Option<usize> {
    PAGES.iter().position(|page| page.name == document.name)
}
