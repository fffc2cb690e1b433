//! Where an item is worked on, and the commits that are made there.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
};

use loopback_core::{
    item::Item,
    text::{cut, one_line, printable},
};

use super::{Shift, trust};
use crate::{Error, Result, cannot, git::Git};

const SUBJECT_LENGTH: usize = 100;
const OWN_IDENTITY: [&str; 4] = ["-c", "user.name=Loopback", "-c", "user.email=loopback@localhost"];

pub struct Workspace {
    pub git: Git,
    /// Where the agent runs: as far below the top as the driver was started.
    pub folder: PathBuf,
    pub logs: PathBuf,
    /// The commit that the work starts from.
    pub base: String,
    pub branch: Option<String>,
    /// The user's checkout, if this is a worktree of it.
    parent: Option<Git>,
    /// What setting up and reproducing have changed, which is no part of the fix.
    prepared: Option<BTreeSet<PathBuf>>,
}

impl Workspace {
    pub(super) async fn open(shift: &Shift<'_>, id: &str) -> Result<Self> {
        let (work, checkout) = (shift.work, &shift.checkout);
        let home = work.store.location().beside("worktrees");
        // The store may be inside the repo.
        let made = fs::create_dir_all(&home).and_then(|()| fs::write(home.join(".gitignore"), "*\n"));
        made.map_err(cannot("make", &home))?;
        let (status, logs) = (checkout.status().await?, home.join("logs").join(id));
        // Those of an earlier attempt, if there was one.
        let _ = fs::remove_dir_all(&logs);
        let base =
            status.head.ok_or_else(|| Error::Failed("the checkout is on a branch with no commit".into()))?;
        if work.is_in_place {
            let (git, folder) = (checkout.clone(), work.folder.clone());
            return Ok(Self { git, folder, logs, base, branch: status.branch, parent: None, prepared: None });
        }

        let _turn = shift.worktrees.lock().await;
        let branch = free_branch(checkout, id, |name| !home.join(name).exists()).await?;
        let top = home.join(branch.trim_start_matches("loopback/"));
        let add = ["worktree", "add", "--quiet", "-b", &branch].map(OsStr::new);
        checkout.run(add.into_iter().chain([top.as_os_str(), base.as_ref()])).await?;
        let folder = top.join(
            checkout
                .run(["-C".as_ref(), work.folder.as_os_str(), "rev-parse".as_ref(), "--show-prefix".as_ref()])
                .await?,
        );
        let furnished = fs::create_dir_all(&folder)
            .and_then(|()| trust::copy_settings(&checkout.top, &top))
            .and_then(|()| trust::copy_settings(&work.folder, &folder));
        furnished.map_err(cannot("prepare", &folder))?;
        Ok(Self {
            git: Git { top },
            folder,
            logs,
            base,
            branch: Some(branch),
            parent: Some(checkout.clone()),
            prepared: None,
        })
    }

    pub fn is_worktree(&self) -> bool {
        self.parent.is_some()
    }

    /// From here on, changes belong to the fix.
    pub async fn begin(&mut self) -> Result<()> {
        self.prepared = Some(self.git.status().await?.changed.into_iter().map(|file| file.path).collect());
        Ok(())
    }

    /// What the agent changed, and what a formatter or generator among the checks did to tracked files.
    async fn fix(&self, touched: &BTreeSet<PathBuf>) -> Result<Fix> {
        let status = self.git.status().await?;
        let is_new = |path| self.prepared.as_ref().is_some_and(|prepared| !prepared.contains(path));
        let files = status
            .changed
            .iter()
            .filter(|file| touched.contains(&file.path) || (file.is_tracked && is_new(&file.path)));
        let paths = files
            .flat_map(|file| [file.path.as_os_str().as_encoded_bytes(), b"\0"])
            .flatten()
            .copied()
            .collect();
        Ok(Fix {
            paths,
            has_commits: status.head.as_ref() != Some(&self.base),
            is_on_branch: status.branch == self.branch,
        })
    }

    pub async fn has_changed(&self, touched: &BTreeSet<PathBuf>) -> Result<bool> {
        let fix = self.fix(touched).await?;
        Ok(fix.has_commits || !fix.paths.is_empty())
    }

    /// Whether anything is staged afterwards.
    async fn stage(&self, fix: &Fix) -> Result<bool> {
        if !fix.is_on_branch {
            return Err(Error::Failed(format!(
                "{} was switched to another branch during the work. Its files are left as they are",
                self.git.top.display()
            )));
        }
        self.git
            .feed(["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], &fix.paths)
            .await?;
        Ok(!self.staged().await?.is_empty())
    }

    async fn staged(&self) -> Result<Vec<u8>> {
        self.git.feed(["diff", "--cached", "--name-only", "--no-renames", "-z"], b"").await
    }

    /// The repo's hooks run. If they refuse, that is the inner error.
    pub async fn commit(&self, item: &Item, touched: &BTreeSet<PathBuf>) -> Result<Result<(), String>> {
        if !self.stage(&self.fix(touched).await?).await? {
            return Ok(Ok(()));
        }
        let commit = self.signed(&["commit", "--quiet", "--file=-"]).await;
        let committed = self.git.feed(commit, message("fix", item).as_bytes()).await;
        Ok(committed.map(drop).map_err(|refusal| printable(&refusal.to_string())))
    }

    /// The last commit, and what has changed since the start.
    pub async fn result(&self) -> Result<(String, String)> {
        let summary = self.git.run(["diff", "--stat=100", "--no-color", &self.base, "HEAD", "--"]).await?;
        Ok((self.git.run(["rev-parse", "HEAD"]).await?, summary))
    }

    /// Keeps a failed attempt on a branch, and only then takes it out of the files. Gives that branch.
    pub async fn shelve(&self, item: &Item, touched: &BTreeSet<PathBuf>) -> Result<Option<String>> {
        let fix = self.fix(touched).await?;
        if fix.paths.is_empty() || !self.stage(&fix).await? {
            return Ok(self.branch.clone().filter(|_| fix.has_commits));
        }
        let tree = self.git.run(["write-tree"]).await?;
        let save = self.signed(&["commit-tree", "--no-gpg-sign", "-p", "HEAD", &tree]).await;
        let commit = self.git.feed(save, message("unfinished", item).as_bytes()).await?;
        let branch = match &self.branch {
            Some(own) if self.is_worktree() => own.clone(),
            _ => free_branch(&self.git, &item.id, |_| true).await?,
        };
        self.git
            .run(["update-ref", &format!("refs/heads/{branch}"), String::from_utf8_lossy(&commit).trim()])
            .await?;
        if !self.is_worktree() {
            let restore = [
                "--literal-pathspecs",
                "restore",
                "--source=HEAD",
                "--staged",
                "--worktree",
                "--pathspec-from-file=-",
                "--pathspec-file-nul",
            ];
            self.git.feed(restore, &self.staged().await?).await?;
        }
        Ok(Some(branch))
    }

    /// Removes a worktree, so that its branch can be checked out, and the branch too if nothing is on it.
    pub(super) async fn close(&self, shift: &Shift<'_>) -> Result<()> {
        let (Some(parent), Some(branch)) = (&self.parent, &self.branch) else {
            let untracked = self.git.status().await?.changed.into_iter().filter(|file| !file.is_tracked);
            shift.litter.borrow_mut().extend(untracked.map(|file| file.path));
            return Ok(());
        };
        let _turn = shift.worktrees.lock().await;
        let remove = ["worktree", "remove", "--force"].map(Path::new);
        if let Err(error) = parent.run(remove.into_iter().chain([self.git.top.as_path()])).await {
            shift.screens.say(&format!("A worktree stays, because {error}"));
            return Ok(());
        }
        // It is deleted only while it is still at the start.
        let _ = parent.run(["update-ref", "-d", &format!("refs/heads/{branch}"), &self.base]).await;
        Ok(())
    }

    /// With an author, also where git has been told of none.
    async fn signed<'a>(&self, arguments: &[&'a str]) -> Vec<&'a str> {
        let is_known = self.git.run(["var", "GIT_COMMITTER_IDENT"]).await.is_ok();
        [if is_known { &[][..] } else { &OWN_IDENTITY }, arguments].concat()
    }
}

struct Fix {
    /// Each ended by NUL.
    paths: Vec<u8>,
    /// Made by the agent itself.
    has_commits: bool,
    is_on_branch: bool,
}

/// `loopback/<id>`, or with a number where an earlier attempt has that name.
async fn free_branch(git: &Git, id: &str, is_free: impl Fn(&str) -> bool) -> Result<String> {
    let taken = git
        .run(["for-each-ref", "--format=%(refname:lstrip=3)", &format!("refs/heads/loopback/{id}*")])
        .await?;
    let mut names = (1..).map(|number| if number == 1 { id.to_owned() } else { format!("{id}-{number}") });
    let name = names.find(|name| is_free(name) && !taken.lines().any(|taken| taken == name));
    Ok(format!("loopback/{}", name.unwrap_or_default()))
}

fn message(kind: &str, item: &Item) -> String {
    format!("{kind}: {}\n\nLoopback-Item: {}\n", one_line(&cut(&item.report.title, SUBJECT_LENGTH)), item.id)
}
