import type { Command } from "commander";

/**
 * Commander keeps the last of an option that is given twice, which silently drops the other. An option
 * that gathers its values says so by having a list as its default.
 */
export function refuseRepeatedOptions(command: Command): void {
  for (const option of command.options) {
    if (!option.required || option.variadic || Array.isArray(option.defaultValue)) continue;
    let count = 0;
    command.on(`option:${option.name()}`, () => {
      if (++count > 1) command.error(`error: option '${option.flags}' takes one value, but was given twice`);
    });
  }
  command.commands.forEach(refuseRepeatedOptions);
}
