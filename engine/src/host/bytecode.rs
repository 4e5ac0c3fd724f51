pub struct Program {
    pub embedded: bool,
}
