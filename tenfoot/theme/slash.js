// Inline, ahead of every address: they are relative, and some hosts serve "/folder" without its slash.
// It does not navigate, since such a host may redirect straight back.
if (!/\/(index(\.html)?)?$/.test(location.pathname)) {
  history.replaceState(history.state, "", `${location.pathname}/${location.search}${location.hash}`);
}
