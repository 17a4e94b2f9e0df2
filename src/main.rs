fn main() -> std::process::ExitCode {
    riverx_tui::internals::run()
}
