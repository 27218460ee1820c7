//! The player's folder of mods, and the file that says which are on.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy_ecs::resource::Resource;
use ochre_files::{GameAssets, LoadError, Mod, Replacement, text};
use ochre_level::Registry;
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_MODS: usize = 200;

/// The mods in the player's data folder.
#[derive(Resource, Clone, Debug)]
pub struct InstalledMods {
    /// The player's data folder, which holds `mods/` and `mods.toml`.
    pub home: PathBuf,
}

/// One mod of that folder.
#[derive(Clone, Debug)]
pub struct Installed {
    /// Its files.
    pub files: Mod,
    /// Whether the game is played with it. A new one is.
    pub on: bool,
}

/// By the mods' ids.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    version: u32,
    /// In the order that they were switched on. Those in neither list come after.
    on: Vec<String>,
    off: Vec<String>,
}

impl InstalledMods {
    /// Where a mod is put to install it.
    pub fn folder(&self) -> PathBuf {
        self.home.join("mods")
    }

    /// The mods in the order that they apply, and why any other cannot be read.
    pub fn list(&self) -> (Vec<Installed>, Vec<LoadError>) {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let is_mod = |path: &PathBuf| {
            path.is_dir()
                || path
                    .extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
        };
        let mut paths: Vec<_> = shown.map(|entry| entry.path()).filter(is_mod).collect();
        paths.sort();
        let (mut mods, mut problems) = (Vec::<Installed>::new(), Vec::new());
        if let Some(first) = paths.get(MAX_MODS) {
            problems.push(LoadError::new(
                first.display(),
                format!("only the first {MAX_MODS} mods are read"),
            ));
        }
        let choices = self
            .choices()
            .map_err(|error| problems.push(error))
            .unwrap_or_default();
        for path in paths.iter().take(MAX_MODS) {
            match Mod::open(path) {
                Ok(files)
                    if let Some(twin) = mods
                        .iter()
                        .find(|it| it.files.manifest.id() == files.manifest.id()) =>
                {
                    let cause = format!(
                        "it is not used, as {} is the same mod",
                        twin.files.path().display()
                    );
                    problems.push(LoadError::new(path.display(), cause));
                }
                Ok(files) => mods.push(Installed {
                    on: !choices.off.contains(&files.manifest.id()),
                    files,
                }),
                Err(error) => problems.push(error),
            }
        }
        mods.sort_by_cached_key(|it| {
            let id = it.files.manifest.id();
            choices
                .on
                .iter()
                .position(|on| *on == id)
                .unwrap_or(usize::MAX)
        });
        (mods, problems)
    }

    /// Switches a mod off, or on and over all the others.
    pub fn switch(&self, id: &str, on: bool) -> Result<(), LoadError> {
        let mut choices = Choices {
            version: VERSION,
            ..self.choices()?
        };
        let others = self.list().0.into_iter().filter(|it| it.on);
        choices.on = others
            .map(|it| it.files.manifest.id())
            .filter(|other| other != id)
            .collect();
        choices.off.retain(|other| other != id);
        if on {
            &mut choices.on
        } else {
            &mut choices.off
        }
        .push(id.into());
        let save = || {
            fs::create_dir_all(&self.home)?;
            let (mut file, draft) = Replacement::begin(&self.file())?;
            file.write_all(
                toml::to_string(&choices)
                    .map_err(io::Error::other)?
                    .as_bytes(),
            )?;
            draft.commit()
        };
        save().map_err(|cause| LoadError::new(self.file().display(), cause))
    }

    /// Checks a zip or a folder, puts it in the folder as a zip, and switches it on. It replaces
    /// an earlier zip of the same mod.
    pub fn install(
        &self,
        from: &Path,
        assets: &GameAssets,
        registry: &Registry,
    ) -> Result<Mod, LoadError> {
        let source = Mod::open(from)?;
        let id = source.manifest.id();
        crate::check(&source, assets, registry)?;
        let earlier = self
            .list()
            .0
            .into_iter()
            .map(|it| it.files)
            .find(|it| it.manifest.id() == id);
        let taken = |path: &Path| {
            LoadError::new(path.display(), "it is in the way, so nothing was installed")
        };
        let to = match &earlier {
            Some(earlier) => earlier.path().to_owned(),
            None => self.folder().join(format!("{id}.zip")),
        };
        if to != source.path() {
            if to.is_dir() || earlier.is_none() && to.exists() {
                return Err(taken(&to));
            }
            fs::create_dir_all(self.folder())
                .map_err(|cause| LoadError::new(self.folder().display(), cause))?;
            crate::pack(&source, &to)?;
        }
        self.switch(&id, true)?;
        Mod::open(&to)
    }

    fn file(&self) -> PathBuf {
        self.home.join("mods.toml")
    }

    /// A file that is damaged or newer is an error, so that it is never written over.
    fn choices(&self) -> Result<Choices, LoadError> {
        let error = |cause: &str| LoadError::new(self.file().display(), cause);
        let bytes = match fs::read(self.file()) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Choices::default()),
            bytes => bytes.map_err(|cause| error(&cause.to_string()))?,
        };
        let text = text(&bytes).map_err(|cause| error(&cause))?;
        let choices: Choices = toml::from_str(&text).map_err(|cause| error(cause.message()))?;
        (choices.version <= VERSION)
            .then_some(choices)
            .ok_or_else(|| error("it is from a newer Ochre"))
    }
}
