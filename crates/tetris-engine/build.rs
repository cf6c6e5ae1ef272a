//! Sets `cfg(optimised)`. Forced inlining pays only there, and elsewhere multiplies the build time.

fn main() {
    println!("cargo::rerun-if-changed=build.rs\ncargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").as_deref() == Ok("3") {
        println!("cargo::rustc-cfg=optimised");
    }
}
