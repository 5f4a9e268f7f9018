// The few elements that a report is made of. Every text that goes in stays text.
#pragma once

#include <fmt/format.h>
#include <string>
#include <vector>
#include "support/embedded.hpp"
#include "support/text.hpp"

namespace clatter::html {

inline std::string escaped(std::string_view text) {
  return replaced(replaced(replaced(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

/// `style` is a class of data/pages/report.css.
inline std::string element(const std::string& name, std::string_view text,
                           const std::string& style = "") {
  return fmt::format("<{0}{1}>{2}</{0}>\n", name, style.empty() ? "" : " class=\"" + style + '"',
                     escaped(text));
}

/// The first row holds the headings. A row that ends in FAIL is marked.
inline std::string table(const std::vector<std::vector<std::string>>& rows,
                         const char* style = "") {
  std::string text = fmt::format("<table class=\"{}\">\n", style);
  for (const std::vector<std::string>& row : rows) {
    text += row.back() == "FAIL" ? "<tr class=\"fail\">" : "<tr>";
    for (const std::string& cell : row) text += element(&row == &rows.front() ? "th" : "td", cell);
    text += "</tr>\n";
  }
  return text + "</table>\n";
}

/// A page that may load nothing.
inline std::string page(std::string_view title, const std::string& body) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<style>
{}</style>
{}</head><body>
{}{}</body></html>
)",
                     embedded_file("data/pages/report.css"), element("title", title),
                     element("h1", title), body);
}

}  // namespace clatter::html
