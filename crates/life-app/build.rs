//! Gives the main thread, which runs the window, a stack of `life_core::STACK_BYTES` on Windows. The default there is
//! 1 or 2 MiB.

fn main() {
    const STACK_BYTES: usize = 16 << 20;
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}");
    } else if target.contains("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
