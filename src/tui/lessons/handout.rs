//! A lesson as Markdown, with its answers at the end.

use super::Rehearsed;
use super::rehearsal::Scene;
use crate::data::printable;
use crate::lesson::{Manner, Paragraph};
use crate::publish::markdown_text;

fn paragraph(runs: &Paragraph) -> String {
    let run = |(manner, text): &(Manner, String)| match manner {
        Manner::Plain => markdown_text(text),
        Manner::Code => format!("`{}`", printable(text)),
        Manner::Strong => format!("**{}**", markdown_text(text.trim())),
    };
    runs.iter().map(run).collect()
}

fn blocks(scene: &Scene) -> Vec<String> {
    let commands = scene.stage.commands.iter().map(|(_, line)| format!("    :{}", printable(line)));
    let hidden = scene.hidden.iter().map(|(name, label)| markdown_text(label.unwrap_or(name)));
    let tasks = [
        hidden.reduce(|all, name| format!("{all} and {name}")).map(|names| format!("**Predict** {names}.")),
        scene.goal.as_ref().map(|goal| format!("**Challenge:** {}.", markdown_text(goal))),
        commands.reduce(|all, line| format!("{all}\n{line}")).map(|lines| format!("On the screen:\n\n{lines}")),
    ];
    scene.narration.iter().map(paragraph).chain(tasks.into_iter().flatten()).collect()
}

impl Rehearsed {
    /// The lesson as a handout.
    pub fn handout(&self) -> String {
        let section = |marks: &str, scene: &Scene| {
            let heading = format!("{marks} {}. {}", scene.stage.place.0 + 1, markdown_text(&scene.stage.title));
            [vec![heading], blocks(scene)].concat()
        };
        let (steps, answers): (Vec<&Scene>, Vec<&Scene>) =
            self.scenes.iter().partition(|scene| scene.stage.place.1 == 0);
        let mut all = vec![format!("# {}", markdown_text(&self.title)), markdown_text(&self.summary)];
        all.extend(steps.iter().flat_map(|scene| section("##", scene)));
        all.extend((!answers.is_empty()).then(|| "## Answers".into()));
        all.extend(answers.iter().flat_map(|scene| section("###", scene)));
        all.retain(|block| !block.is_empty());
        all.join("\n\n") + "\n"
    }
}
