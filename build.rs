//! Builds the web app in `OUT_DIR`, and lists its files for the binary to embed.

use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use walkdir::WalkDir;

const DEPENDENCIES: [&str; 3] = ["package.json", "package-lock.json", ".npmrc"];
const SOURCES: [&str; 5] = ["index.html", "tsconfig.json", "vite.config.ts", "public", "src"];

fn main() {
    if let Err(error) = build() {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn build() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    println!("cargo::rerun-if-env-changed=ROLLWRIGHT_WEB_DIST");
    let dist = match env::var_os("ROLLWRIGHT_WEB_DIST") {
        Some(prebuilt) => {
            println!("cargo::rerun-if-changed={}", prebuilt.display());
            std::path::absolute(prebuilt)?
        }
        None => build_web(Path::new("web"), &out.join("web"))?,
    };
    let mut list = String::from("&[\n");
    for file in files_under(&dist)? {
        let name = file.strip_prefix(&dist).unwrap_or(&file).to_string_lossy().replace('\\', "/");
        let _ = writeln!(list, "({name:?}, include_bytes!({file:?})),");
    }
    fs::write(out.join("assets.rs"), list + "]")
}

fn build_web(source: &Path, work: &Path) -> io::Result<PathBuf> {
    let dependencies = copy_inputs(source, work, &DEPENDENCIES)?;
    let sources = copy_inputs(source, work, &SOURCES)?;
    run_if_changed(work, "installed", &dependencies, &["ci", "--no-audit", "--no-fund", "--include=dev"])?;
    run_if_changed(work, "built", &(dependencies + &sources), &["run", "build"])?;
    Ok(work.join("dist"))
}

/// Gives a hash of what it copied.
fn copy_inputs(source: &Path, work: &Path, names: &[&str]) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for name in names.iter().filter(|name| source.join(name).exists()) {
        println!("cargo::rerun-if-changed={}", source.join(name).display());
        if work.join(name).is_dir() {
            fs::remove_dir_all(work.join(name))?;
        }
        for file in files_under(&source.join(name))? {
            let (copy, content) = (work.join(file.strip_prefix(source).unwrap_or(&file)), fs::read(&file)?);
            (&file, &content).hash(&mut hasher);
            fs::create_dir_all(copy.parent().unwrap_or(work))?;
            fs::write(copy, content)?;
        }
    }
    Ok(format!("{:x}", hasher.finish()))
}

fn files_under(path: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}

fn run_if_changed(work: &Path, step: &str, inputs: &str, arguments: &[&str]) -> io::Result<()> {
    let stamp = work.join(format!(".{step}"));
    if fs::read_to_string(&stamp).is_ok_and(|last| last == inputs) {
        return Ok(());
    }
    let _ = fs::remove_file(&stamp);
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let output = Command::new(npm).args(arguments).current_dir(work).output().map_err(|error| {
        io::Error::other(format!(
            "Rollwright's web app is built with Node.js 20 or later, and npm couldn't be run ({error}). \
             Install Node.js and build again."
        ))
    })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
        return Err(io::Error::other(format!("`npm {}` failed:\n{said}", arguments.join(" "))));
    }
    fs::write(stamp, inputs)
}
