//! The Godot project that a file lies in: its scripts and its scenes.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use enemy_attacks_core::json::read_bounded;

use super::{has_extension, walk};

const ROOT: &str = "res://";
const UID: &str = "uid://";
/// A longer line of base scripts is taken to go round in a circle.
const MOST_BASES: usize = 32;

/// Its folders are searched only once something is asked that needs it.
pub struct Project {
    folder: PathBuf,
    files: OnceCell<Vec<PathBuf>>,
    /// By `class_name` and by uid.
    scripts: OnceCell<HashMap<String, PathBuf>>,
    /// Their paths and their uids.
    scenes: OnceCell<BTreeSet<String>>,
}

impl Project {
    pub fn around(path: &Path) -> Option<Self> {
        let path = path.canonicalize().or_else(|_| std::path::absolute(path)).ok()?;
        let folder = path.ancestors().find(|folder| folder.join("project.godot").is_file())?;
        let (files, scripts, scenes) = Default::default();
        Some(Self { folder: folder.into(), files, scripts, scenes })
    }

    /// The script with this `uid`, or else at this `path` from the folder `from`.
    pub fn script(&self, uid: Option<&str>, path: &str, from: &Path) -> Option<PathBuf> {
        let file = path.strip_prefix(ROOT).map_or(from.join(path), |path| self.folder.join(path));
        let moved = || self.scripts().get(uid.unwrap_or(path)).cloned();
        Some(file).filter(|file| file.is_file()).or_else(moved)
    }

    /// `source`, which is in the folder `from`, and after it that of each script that it extends.
    pub fn with_bases(&self, source: String, from: &Path) -> String {
        let base = |(source, from): &(String, PathBuf)| {
            let name = word_after(source, "extends")?;
            let file = match name.strip_prefix(['"', '\'']) {
                Some(path) => self.script(None, path.trim_end_matches(['"', '\'']), from)?,
                None if name == "Resource" => return None,
                None => self.scripts().get(name)?.clone(),
            };
            Some((text_of(&file)?, file.parent()?.to_owned()))
        };
        let line = std::iter::successors(Some((source, from.to_owned())), base);
        line.take(MOST_BASES).map(|(source, _)| source + "\n").collect()
    }

    /// How to mend the path of a scene that the project lacks. Letter case counts, as in an export.
    pub fn fix_for_scene(&self, path: &str) -> Option<String> {
        let scenes = self.scenes();
        let is_binary = |scene: &String| scene.ends_with(".scn");
        if path.starts_with(UID) {
            // A binary scene's uid is not read.
            let is_missing = !scenes.contains(path) && !scenes.iter().any(is_binary);
            return is_missing.then(|| "write the scene's res:// path".into());
        } else if path.starts_with("user://") {
            return None;
        }
        let mut parts = Vec::new();
        for part in path.trim_start_matches(ROOT).split(['/', '\\']) {
            match part {
                "" | "." => {}
                ".." => _ = parts.pop(),
                _ => parts.push(part),
            }
        }
        if scenes.contains(&format!("{ROOT}{}", parts.join("/"))) {
            return None;
        }
        let name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let paths = scenes.iter().map(String::as_str).filter(|it| it.starts_with(ROOT));
        let wanted = name(parts.last().unwrap_or(&""));
        // Most of a path is alike in all of them, so only the files' names are compared.
        let likeness =
            |it: &&str| strsim::normalized_damerau_levenshtein(stem(&name(it)), stem(&wanted));
        let nearest = paths.max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Some(match nearest.filter(|it| likeness(it) >= 0.6) {
            Some(meant) => format!("did you mean \"{meant}\"?"),
            None => "save the enemy's scene there, or write the path that it has".into(),
        })
    }

    fn files(&self, extensions: &[&str]) -> impl Iterator<Item = &PathBuf> {
        let all = || walk(&self.folder, &["gd", "tscn", "scn"], &mut |_, _| {});
        self.files.get_or_init(all).iter().filter(|file| has_extension(file, extensions))
    }

    fn scripts(&self) -> &HashMap<String, PathBuf> {
        let names = |file: &PathBuf| {
            let class =
                text_of(file).and_then(|it| Some(word_after(&it, "class_name")?.to_owned()));
            let uid = text_of(&file.with_extension("gd.uid")).map(|uid| uid.trim().to_owned());
            class.into_iter().chain(uid).map(|name| (name, file.clone())).collect::<Vec<_>>()
        };
        self.scripts.get_or_init(|| self.files(&["gd"]).flat_map(names).collect())
    }

    fn scenes(&self) -> &BTreeSet<String> {
        let names = |file: &PathBuf| {
            let inside = file.strip_prefix(&self.folder).unwrap_or(file).to_string_lossy();
            [format!("{ROOT}{}", inside.replace('\\', "/"))].into_iter().chain(uid_of(file))
        };
        self.scenes.get_or_init(|| self.files(&["tscn", "scn"]).flat_map(names).collect())
    }
}

pub fn text_of(file: &Path) -> Option<String> {
    let bytes = read_bounded(file).ok()?;
    Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The uid in a text scene's heading.
fn uid_of(scene: &Path) -> Option<String> {
    let heading = BufReader::new(File::open(scene).ok()?.take(1024)).lines().next()?.ok()?;
    heading.split('"').find(|part| part.starts_with(UID)).map(String::from)
}

/// What follows `keyword` among the first lines of a script, where its own class is declared.
fn word_after<'s>(source: &'s str, keyword: &str) -> Option<&'s str> {
    let starts = ["@", "extends ", "class_name "];
    let mut lines = source.lines().filter(|line| starts.iter().any(|it| line.starts_with(it)));
    lines.find_map(|line| {
        let line = line.split('#').next()?;
        let rest = line.split_once(&format!("{keyword} "))?.1.trim();
        if rest.starts_with(['"', '\'']) { Some(rest) } else { rest.split_whitespace().next() }
    })
}
