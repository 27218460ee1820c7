pub fn synthesise(_assets: &std::path::Path) -> anyhow::Result<()> {
    anyhow::bail!("not written yet")
}
