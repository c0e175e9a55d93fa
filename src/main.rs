fn main() -> std::process::ExitCode {
    playgrade::run()
}
