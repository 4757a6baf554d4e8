//! `bind MODULE FOLDER` writes a module's JavaScript bindings. Unlike an installed `wasm-bindgen`, it always has the
//! version that the lock file gives.

fn main() -> anyhow::Result<()> {
    let [module, folder] = &std::env::args().skip(1).collect::<Vec<_>>()[..] else {
        anyhow::bail!("usage: bind MODULE FOLDER");
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.out_name("life").remove_name_section(true).generate(folder)
}
