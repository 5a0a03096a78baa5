//! What a chat model is asked. The text to work on comes last, so that a model can keep its state
//! for the instructions and examples from one call to the next.

use crate::{ChatMessage, ChatRequest, ChatRole};

const FACTS: &str = "List the facts that the speaker states about their own life, one short sentence \
    per line. Start each with I or My, and use only the speaker's own words. Leave out greetings, \
    feelings and opinions. If there is no fact, answer None.";

const FACT_EXAMPLES: &[(&str, &str)] = &[
    (
        "Oh nice, I actually work as a welder and I really love sailing in the summer.",
        "I work as a welder.\nI love sailing.",
    ),
    ("I totally get what you mean, and I hope the interview goes well.", "None"),
    (
        "sorry for the delay , my parrot keeps biting the cable . i do not eat pork",
        "I have a parrot.\nI do not eat pork.",
    ),
    (
        "Thanks! Finally moved to Leeds last month and it was exhausting. My brother is a dentist, so he helped with the rent.",
        "I moved to Leeds last month.\nMy brother is a dentist.",
    ),
];

const SUMMARY: &str = "Summarise the conversation in up to five short sentences, one per line. Start \
    each with a speaker's name, and say what that speaker said about themselves, in their own words.";

const SUMMARY_EXAMPLES: &[(&str, &str)] = &[(
    "Ines: Hi! I passed my driving test on Monday.\nKofi: Well done! I sold my van last week, so I cycle to work now.\nInes: Good for you. I want to buy a small car.",
    "Ines passed her driving test on Monday.\nKofi sold his van last week.\nKofi cycles to work.\nInes wants to buy a small car.",
)];

const PROFILE: &str = "Describe the person in up to six short sentences, one per line. Start each \
    with their name, and use only the words of the notes.";

const PROFILE_EXAMPLES: &[(&str, &str)] = &[(
    "Notes on Kofi:\nI work as a welder\nI do not eat pork\nMy brother is a dentist\nI love sailing",
    "Kofi works as a welder.\nKofi does not eat pork.\nKofi's brother is a dentist.\nKofi loves sailing.",
)];

pub(super) fn facts(sentences: &[&str]) -> ChatRequest {
    let text = sentences.join(" ");
    // Facts are shorter than their source, and a token is about four bytes.
    let max_tokens = 24 + text.len() as u32 / 4;
    request(FACTS, FACT_EXAMPLES, text, max_tokens)
}

pub(super) fn summary(lines: &[String]) -> ChatRequest {
    request(SUMMARY, SUMMARY_EXAMPLES, lines.join("\n"), 128)
}

pub(super) fn profile(name: &str, traits: &[&str]) -> ChatRequest {
    request(PROFILE, PROFILE_EXAMPLES, format!("Notes on {name}:\n{}", traits.join("\n")), 128)
}

fn request(task: &str, examples: &[(&str, &str)], text: String, max_tokens: u32) -> ChatRequest {
    let message = |role, content: &str| ChatMessage { role, content: content.to_owned() };
    let mut messages = vec![message(ChatRole::System, task)];
    for (input, output) in examples {
        messages.extend([message(ChatRole::User, input), message(ChatRole::Assistant, output)]);
    }
    messages.push(ChatMessage { role: ChatRole::User, content: text });
    ChatRequest::new(messages, max_tokens)
}
