//! Times a chat model: `chat_speed [REPOSITORY | FOLDER | FILE.gguf]`.

use std::path::Path;
use std::time::Instant;

use brain_models::{ChatSource, Generator, LoadOptions, Message, Role};

fn main() -> Result<(), brain_models::Error> {
    let name = std::env::args().nth(1).unwrap_or("HuggingFaceTB/SmolLM2-360M-Instruct".into());
    let source =
        if Path::new(&name).exists() { ChatSource::path(name) } else { ChatSource::hub(name) };
    let start = Instant::now();
    let model = Generator::load(&source, &LoadOptions::default())?;
    println!("load: {:.2?}", start.elapsed());

    let instructions = "Answer briefly, in plain words, and do not make anything up. ".repeat(18);
    for (label, question) in [
        ("long instructions", "What is the capital of France?"),
        ("the same instructions", "What is the capital of Norway?"),
        ("32 tokens of answer", "Tell a long story about a lighthouse."),
    ] {
        let messages = [
            Message { role: Role::System, content: &instructions },
            Message { role: Role::User, content: question },
        ];
        let start = Instant::now();
        let answer = model.complete(&messages, 32)?;
        println!("{label}: {:.2?} {answer:?}", start.elapsed());
    }
    Ok(())
}
