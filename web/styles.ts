// CodeMirror adds its styles in a <style> element, which a strict Content Security Policy forbids.
import { StyleModule } from "style-mod";

const sheet = new CSSStyleSheet();
// It goes first, so that the page's own rules for the editor win.
document.adoptedStyleSheets = [sheet, ...document.adoptedStyleSheets];

// The page has one editor at a time, and that always gives all of its modules.
StyleModule.mount = (_, modules): void => sheet.replaceSync([modules].flat().map((module) => module.getRules()).join("\n"));
