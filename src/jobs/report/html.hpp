// The few elements that a report is made of. Every text that goes in stays text.
#pragma once

#include <string>
#include <vector>

#include "support/text.hpp"

namespace clatter::html {

inline std::string escaped(std::string_view text) {
  return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

inline std::string element(const std::string& name, std::string_view text) {
  return '<' + name + '>' + escaped(text) + "</" + name + ">\n";
}

/// The first row holds the headings.
inline std::string table(const std::vector<std::vector<std::string>>& rows) {
  std::string text = "<table>\n";
  for (const std::vector<std::string>& row : rows) {
    text += "<tr>";
    for (const std::string& cell : row) text += element(&row == &rows.front() ? "th" : "td", cell);
    text += "</tr>\n";
  }
  return text + "</table>\n";
}

/// A page that may load nothing and run nothing.
inline std::string page(std::string_view title, const std::string& body) {
  return R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<style>
body { font: 15px/1.45 sans-serif; max-width: 1250px; margin: 2em auto; padding: 0 1em; color: #222; }
svg { max-width: 100%; height: auto; }
table { border-collapse: collapse; margin: 1em 0; }
td, th { padding: .2em .8em; text-align: right; border-bottom: 1px solid #ddd; }
td:first-child, th:first-child { text-align: left; }
aside { background: #fff3cd; padding: .4em .8em; margin: .4em 0; }
</style>
)" + element("title", title) +
         "</head><body>\n" + element("h1", title) + body + "</body></html>\n";
}

}  // namespace clatter::html
