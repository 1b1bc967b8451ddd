use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::console::{Console, Outcome, counted};
use crate::input::{self, Clips};

/// Lists the clips of GLB and glTF models as Godot names them, and groups models that are alike.
#[derive(clap::Args)]
pub struct Args {
    /// Models, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print {model_id: {clip name: seconds}}, which --rigs reads
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &mut Console) -> Outcome {
    let models = input::rigs(&args.paths, console)?.into_iter();
    let models: BTreeMap<_, _> = models.map(|(id, model)| (id, model.clips)).collect();
    if args.json {
        return console.json(&models);
    }
    for (model, clips) in &models {
        console.line(format_args!("{model}: {}", counted(clips.len(), "clip", "clips")))?;
        for (name, seconds) in clips {
            console.line(format_args!("  {seconds:7.3} s  {name}"))?;
        }
    }

    let rigs = groups(&models, |clips| clips.keys().map(String::as_str).collect());
    let mut vocabularies = groups(&models, vocabulary);
    let whole_rigs: BTreeSet<_> = rigs.values().collect();
    vocabularies.retain(|_, members| !whole_rigs.contains(members));
    if !rigs.is_empty() {
        console.line("")?;
        console.line("Share a rig (the same clip names):")?;
    }
    for members in rigs.values() {
        console.line(format_args!("  {}", members.join(", ")))?;
    }
    if !vocabularies.is_empty() {
        console.line("")?;
        console.line("Share a vocabulary (the same names after each rig's prefix):")?;
    }
    for (tokens, members) in vocabularies {
        console.line(format_args!("  {}: {}", members.join(", "), tokens.join(" ")))?;
    }
    Ok(())
}

/// The models that have the same `names`, where there are several.
fn groups<'m>(
    models: &'m BTreeMap<String, Clips>,
    names: impl Fn(&'m Clips) -> Vec<&'m str>,
) -> BTreeMap<Vec<&'m str>, Vec<&'m str>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (model, clips) in models {
        groups.entry(names(clips)).or_default().push(model.as_str());
    }
    groups.retain(|names, members| !names.is_empty() && members.len() > 1);
    groups
}

/// The clip names without the whole parts that they all start with, such as `s_033_`.
fn vocabulary(clips: &Clips) -> Vec<&str> {
    let first = clips.keys().next().map_or("", String::as_str);
    let mut prefixes = first.rmatch_indices(['_', '|']).map(|(at, _)| &first[..=at]);
    let shared = prefixes.find(|prefix| clips.keys().all(|name| name.starts_with(prefix)));
    clips.keys().map(|name| &name[shared.map_or(0, str::len)..]).collect()
}
