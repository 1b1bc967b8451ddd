//! Compares traces with their committed digests.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use crate::text::Trace;

/// Fails unless `digests/SET.txt` lists exactly these traces.
pub fn check(set: &str, traces: &[Trace]) {
    if let Some(folder) = env::var_os("TRACES") {
        write_in_full(&Path::new(&folder).join(set), traces);
    }
    let line = |trace: &Trace| format!("{} {:016x}\n", trace.name, fnv1a(&trace.text));
    let found: String = traces.iter().map(line).collect();
    let path = crate::here().join(format!("digests/{set}.txt"));
    if env::var_os("UPDATE").is_some() {
        fs::write(&path, &found).unwrap();
    }
    let recorded = fs::read_to_string(&path).unwrap();
    let [found, recorded] = [&found, &recorded].map(|text| text.lines().collect::<BTreeSet<_>>());
    let moved: BTreeSet<_> =
        found.symmetric_difference(&recorded).filter_map(|line| line.split(' ').next()).collect();
    assert!(
        moved.is_empty(),
        "{} of {} traces moved: {moved:?}\nTo see how, run with TRACES=folder here and on the last \
         good commit, and compare. If it is meant, run with UPDATE=1 and say why in the commit.",
        moved.len(),
        traces.len(),
    );
}

fn write_in_full(folder: &Path, traces: &[Trace]) {
    for trace in traces {
        let path = folder.join(format!("{}.txt", trace.name));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, &trace.text).unwrap();
    }
}

/// The standard library's hash may change with the compiler.
fn fnv1a(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
}
