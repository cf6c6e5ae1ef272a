// A request as the command that asks the same. Its keys are the command's flags.

// Inside single quotes a shell takes all as text. A terminal would still obey control characters.
function quoted(value) {
  const text = String(value).replace(/[^\P{Cc}\n]/gu, " ");
  return /^[\w,./]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function flag(key, value) {
  if (value === true) return [`--${key.replace("_", "-")}`];
  if (Array.isArray(value)) return value.flatMap((one) => flag(key, one));
  // Plain rows are easier to read and to paste on one line.
  if (/^[#.A-Z]+(\n[#.A-Z]+)+$/.test(value)) return flag(key, value.replaceAll("\n", "/"));
  // A value that starts with a dash would be taken for a flag.
  return value ? [`--${key}${/^-/.test(value) ? "=" : " "}${quoted(value)}`] : [];
}

export function commandLine({ command, pattern, ...options }) {
  const flags = Object.entries(options).flatMap(([key, value]) => flag(key, value));
  const words = pattern.startsWith("-") ? [...flags, "--", quoted(pattern)] : [quoted(pattern), ...flags];
  return ["tetris", command, ...words].join(" ");
}
