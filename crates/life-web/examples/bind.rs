//! `bind MODULE FOLDER KIND` writes a module's JavaScript bindings and their types, as a `module` or a plain `script`.
//! Unlike an installed `wasm-bindgen`, it always has the version that the lock file gives.

fn main() -> anyhow::Result<()> {
    let [module, folder, kind] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bind MODULE FOLDER KIND");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    if kind == "script" {
        bindgen.no_modules(true)?
    } else {
        bindgen.web(true)?
    };
    bindgen.input_path(module).out_name("life").typescript(true).remove_name_section(true).generate(folder)
}
