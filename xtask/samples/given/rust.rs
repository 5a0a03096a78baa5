mod my_model {
    pub fn encode(text: &str) -> Vec<f32> {
        vec![1.0, text.len() as f32]
    }
}
