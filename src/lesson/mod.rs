//! Lessons as text: a title, and steps of narration and `:` commands. [`crate::tui`] plays them.

mod challenge;
mod narration;

pub use challenge::Challenge;
pub use narration::{Manner, Paragraph, Placeholder, narrate};

macro_rules! built_in {
    ($($name:literal)*) => { &[$(($name, include_str!(concat!("../../lessons/", $name, ".md")))),*] };
}

/// Each built-in lesson's name and text, in the order of a course.
pub static BUILT_IN: &[(&str, &str)] = built_in!(
    "tour" "entropy" "codes" "directions" "divergences" "information" "likelihood" "maxent" "features" "bayes"
    "exponential" "families" "sampling" "gaussians" "markov"
);

/// The most steps and answers in one lesson.
const MOST_STAGES: usize = 500;

/// Something on a line of the file, after the line's number.
pub type Lined<T> = (usize, T);

/// A step, or what a `:reveal` within it leads to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// The step's place in the lesson, and its own within the step, both from 0.
    pub place: (usize, usize),
    /// The step's title.
    pub title: String,
    /// Its commands, without the colon.
    pub commands: Vec<Lined<String>>,
    /// Its narration. An empty line ends a paragraph.
    pub narration: Vec<Lined<String>>,
    /// What the class is to bring about.
    pub challenge: Option<Lined<Challenge>>,
}

impl Stage {
    fn answer(&self) -> Self {
        Self { place: (self.place.0, self.place.1 + 1), title: self.title.clone(), ..Self::default() }
    }
}

/// A lesson as it is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lesson {
    /// Its title.
    pub title: String,
    /// What stands between the title and the first step.
    pub summary: String,
    /// Its steps and their answers, in order. There may be none yet.
    pub stages: Vec<Stage>,
}

/// The lines of some text, numbered from 1 and without the space around them, however they end.
pub fn numbered(text: &str) -> impl Iterator<Item = Lined<&str>> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
}

impl Lesson {
    /// Reads a lesson, and gives the mistakes in its form with it. Those in its commands show when it is rehearsed.
    pub fn parse(text: &str) -> (Self, Vec<Lined<String>>) {
        let (mut lesson, mut mistakes, mut opening) = (Self::default(), Vec::new(), Vec::new());
        for (number, line) in numbered(text).filter(|(_, line)| !line.starts_with("<!--")) {
            let heading = line.starts_with('#').then(|| line.trim_matches(['#', ' ', '\t']).to_owned());
            let command = line.strip_prefix(':').map(|command| command.trim_start().replace(['\t', '\u{a0}'], " "));
            let word = command.as_deref().map(|command| command.split_once(' ').unwrap_or((command, "")));
            let count = lesson.stages.len();
            match (heading, word, lesson.stages.last_mut()) {
                _ if count > MOST_STAGES => {
                    return (Self::default(), vec![(number, format!("a lesson has a limit of {MOST_STAGES} steps"))]);
                }
                (Some(title), _, None) if !line.starts_with("##") && lesson.title.is_empty() => lesson.title = title,
                (Some(title), _, last) => {
                    let place = (last.map_or(0, |last| last.place.0 + 1), 0);
                    lesson.reveal_at_last();
                    lesson.stages.push(Stage {
                        place,
                        title,
                        commands: std::mem::take(&mut opening),
                        ..Stage::default()
                    });
                }
                (_, Some(("reveal", "")), Some(stage)) => {
                    let answer = stage.answer();
                    lesson.stages.push(answer);
                }
                (_, Some(("challenge", text)), Some(stage)) => match Challenge::parse(text) {
                    Ok(_) if stage.challenge.is_some() => {
                        mistakes.push((number, "a step has one challenge; join two with `and`".into()))
                    }
                    Ok(challenge) => stage.challenge = Some((number, challenge)),
                    Err(fault) => mistakes.push((number, fault)),
                },
                (_, Some(("reveal", _)), Some(_)) => {
                    mistakes.push((number, "`:reveal` stands alone, and shows all that is hidden".into()))
                }
                (_, Some(("reveal" | "challenge", _)), None) => {
                    mistakes.push((number, "this belongs in a step, after a `## Title` line".into()))
                }
                (_, Some(_), last) => {
                    last.map_or(&mut opening, |stage| &mut stage.commands).extend(command.map(|own| (number, own)))
                }
                (_, None, Some(stage)) => stage.narration.push((number, line.into())),
                (_, None, None) => lesson.summary = format!("{} {line}", lesson.summary).trim().into(),
            }
        }
        lesson.reveal_at_last();
        (lesson, mistakes)
    }

    /// A step that ends with something hidden shows it before the next step comes.
    fn reveal_at_last(&mut self) {
        let hides = |stage: &&Stage| stage.commands.iter().any(|(_, line)| line.split(' ').next() == Some("hide"));
        self.stages.extend(self.stages.last().filter(hides).map(Stage::answer));
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.stages.last().map_or(0, |last| last.place.0 + 1)
    }
}
