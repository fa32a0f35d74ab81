//! A host's link as it changes during a game: a tunnel can fail, and come back at a new address.

use std::future::pending;

use tokio::sync::watch;

#[derive(Clone, Default, PartialEq)]
pub struct LinkState {
    pub link: String,
    /// Why friends elsewhere cannot use it, and what happens next.
    pub problem: Option<String>,
}

/// The default is a link that never changes, and never has a problem.
#[derive(Clone, Default)]
pub struct LiveLink(Option<watch::Receiver<LinkState>>);

impl LiveLink {
    pub fn link(&self) -> Option<String> {
        Some(self.0.as_ref()?.borrow().link.clone())
    }

    /// A sentence with the cause.
    pub fn problem(&self) -> Option<String> {
        let cause = self.0.as_ref()?.borrow().problem.clone()?;
        Some(format!("Friends elsewhere cannot join: {cause}."))
    }

    /// Whether it works, at another address than `shown`.
    pub fn has_moved_from(&self, shown: Option<&str>) -> bool {
        self.problem().is_none() && self.link().is_some_and(|link| Some(&*link) != shown)
    }

    /// Waits for a change. Cancel safe.
    pub async fn changed(&mut self) {
        let Some(receiver) = &mut self.0 else { return pending().await };
        if receiver.changed().await.is_err() {
            pending().await
        }
    }

    /// What to tell a host who was last shown the link `shown`.
    pub fn news(&self, shown: Option<&str>) -> String {
        self.problem().unwrap_or_else(|| match self.link().as_deref() == shown {
            true => "The link works again.".into(),
            false => "The link has changed; send your friends the new one.".into(),
        })
    }
}

impl From<watch::Receiver<LinkState>> for LiveLink {
    fn from(receiver: watch::Receiver<LinkState>) -> Self {
        Self(Some(receiver))
    }
}
