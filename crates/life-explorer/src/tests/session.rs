//! A whole piece of work through a workspace alone.

use super::*;

#[test]
fn a_collision_is_built_run_undone_pasted_and_saved() -> anyhow::Result<()> {
    let (mut workspace, cancel) = (Workspace::new(Document::default()), Cancel::new());
    workspace.transaction("Two gliders", |workspace| {
        let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (10, 0), (10, 1), (10, 2), (11, 2), (12, 1)];
        cells.into_iter().try_for_each(|(x, y)| workspace.apply(Call::SetCell(x, y, 1), &cancel).map(drop))
    })?;
    let gliders = workspace.contents().document();
    workspace.apply(Call::Advance(200.into()), &cancel)?;
    let Reply::Copied(ash) = workspace.apply(Call::Copy, &cancel)? else { panic!("nothing was copied") };
    assert!(
        ash.pattern == evolved(&gliders, 200) && ash.pattern.population() != 10u8.into() && !ash.pattern.is_empty()
    );

    workspace.apply(Call::Undo, &cancel)?;
    workspace.apply(Call::Float(Floating::new(ash.clone()).map(Box::new)), &cancel)?;
    let pointer = Point::new(500, 0);
    workspace.apply(Call::Stamp { pointer, mode: StampMode::Or, keeps_floating: false, selects: true }, &cancel)?;
    assert!(workspace.contents().is_changed());

    let Reply::ToSave(document, version) = workspace.apply(Call::PrepareSave, &cancel)? else { panic!("no document") };
    let mut file = Vec::new();
    document.write(&mut file, life_core::Format::Rle)?;
    workspace.apply(Call::LinkFile("collision.rle".into(), Some(version)), &cancel)?;
    let saved = Document::read(&file[..], "", None)?.document.pattern;
    assert_eq!(saved.population(), ash.pattern.population() + 10u8);
    assert!(!workspace.contents().is_changed() && workspace.contents().history.entries.len() == 3);
    Ok(())
}
