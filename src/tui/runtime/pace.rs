//! Sending no faster than a slow link carries.
//!
//! sshd takes in megabytes without blocking, so a full link cannot be felt from here. Frames are skipped instead, to keep
//! to a rate, and the next one shows the newest state.

use std::time::{Duration, Instant};

/// The rate over SSH, in bytes a second. With SSH's own overhead it fits a link of 20 kB/s.
const CAUTIOUS: f64 = 12_000.0;
/// How far keys may run ahead of the rate, so that a lone key is never delayed. An animation may not run ahead at all.
const BURST: Duration = Duration::from_millis(200);
/// A write that takes this long has met a full link, and the rate is then kept for a while.
const BLOCKED: Duration = Duration::from_millis(60);
const KEPT_FOR: Duration = Duration::from_secs(20);

/// The limit on output.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    rate: f64,
    /// When a limit that was not asked for ends.
    lifted_at: Option<Instant>,
    /// When all that has been sent will have gone through.
    clear_at: Instant,
}

impl Pace {
    /// So many kilobytes a second if that is given, with 0 for no limit; and otherwise a limit only over SSH.
    pub fn announced(kilobytes: Option<f64>, variable: impl Fn(&str) -> String) -> Self {
        let (now, is_remote) =
            (Instant::now(), ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| !variable(name).is_empty()));
        let rate = kilobytes.map_or(CAUTIOUS, |own| if own > 0.0 { 1000.0 * own.max(0.1) } else { f64::INFINITY });
        Self { rate, lifted_at: (kilobytes.is_none() && !is_remote).then_some(now), clear_at: now }
    }

    /// Notes a write of so many bytes between two times.
    pub(super) fn sent(&mut self, bytes: usize, started: Instant, ended: Instant) {
        self.lifted_at = self.lifted_at.map(|own| if ended - started >= BLOCKED { ended + KEPT_FOR } else { own });
        if self.lifted_at.is_none_or(|lifted| ended < lifted) {
            self.clear_at = self.clear_at.max(ended) + Duration::from_secs_f64(bytes as f64 / self.rate);
        }
    }

    /// The earliest time for a frame, which is sooner for one that answers a key.
    pub(super) fn allows(&self, answers_input: bool) -> Instant {
        self.clear_at.checked_sub(BURST).filter(|_| answers_input).unwrap_or(self.clear_at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bytes sent in ten seconds of a held key, and the longest that the last of them waits on a link of 20 kB/s.
    fn held_key(mut pace: Pace) -> (usize, Duration) {
        let (start, mut total, mut worst) = (Instant::now(), 0, Duration::ZERO);
        let mut link_clear = start;
        for now in (0..300).map(|key| start + Duration::from_millis(33) * key) {
            if now >= pace.allows(true) {
                pace.sent(1500, now, now);
                (total, link_clear) = (total + 1500, link_clear.max(now) + Duration::from_millis(75));
                worst = worst.max(link_clear - now);
            }
        }
        (total, worst)
    }

    #[test]
    fn a_held_key_builds_no_backlog_over_ssh_and_is_not_slowed_elsewhere() {
        let (total, worst) = held_key(Pace::announced(None, |name| if name == "SSH_TTY" { "pts" } else { "" }.into()));
        assert!((110_000..125_000).contains(&total) && worst < Duration::from_millis(250), "{total} {worst:?}");
        assert_eq!(held_key(Pace::announced(None, |_| String::new())).0, 300 * 1500);
    }
}
