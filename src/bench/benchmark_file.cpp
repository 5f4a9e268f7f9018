#include "bench/benchmark_file.hpp"

#include "io/hdf5/hdf5.hpp"
#include "support/names.hpp"

namespace clatter {

namespace {

void write_rows(const hdf5::Node& group, const Rows& rows) {
  for (const auto& column : rows.front().cells) {
    std::visit(
        [&]<class Value>(const Value& /*first*/) {
          std::vector<Value> values;
          for (const Row& row : rows) values.push_back(std::get<Value>(row.at(column.first)));
          if constexpr (std::is_same_v<Value, std::string>) {
            group.add_texts(column.first, values);
          } else {
            group.add_numbers(column.first, values);
          }
        },
        column.second);
  }
}

Rows read_rows(const hdf5::Node& group) {
  Rows rows;
  for (const std::string& name : group.children()) {
    const hdf5::Node column = group[name];
    const auto add = [&](const auto& values) {
      if (rows.empty()) rows.resize(values.size());
      if (values.size() != rows.size()) column.fail("its length differs from the other columns'");
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i].cells.emplace_back(name, values[i]);
    };
    if (column.holds_text()) {
      add(column.texts());
    } else if (column.holds_integers()) {
      add(column.numbers<std::uint64_t>());
    } else {
      add(column.numbers());
    }
  }
  return rows;
}

}  // namespace

void write_benchmark(const std::filesystem::path& path, const Benchmark& benchmark) {
  hdf5::write_file(path, benchmark_format, [&](const hdf5::Node& root) {
    root.set_text("benchmark", name_of(benchmark.kind));
    root.set_text("device", benchmark.device);
    root.set_text("platform", benchmark.platform);
    root.set_text("driver", benchmark.driver);
    root.set_text("title", benchmark.title);
    for (const auto& [name, rows] : benchmark_tables) {
      if (!(benchmark.*rows).empty()) write_rows(root.add_group(name), benchmark.*rows);
    }
    if (!benchmark.unavailable.empty()) root.add_texts("unavailable", benchmark.unavailable);
  });
}

Benchmark read_benchmark(const std::filesystem::path& path) {
  const hdf5::Node root(path, benchmark_format);
  const auto kind = from_name<BenchmarkKind>(root.text_attribute("benchmark"));
  if (!kind) root.fail("this version of clatter does not know that kind of benchmark");
  Benchmark benchmark;
  benchmark.kind = *kind;
  benchmark.device = root.text_attribute("device");
  benchmark.platform = root.text_attribute("platform");
  benchmark.driver = root.text_attribute("driver");
  benchmark.title = root.text_attribute("title");
  for (const auto& [name, rows] : benchmark_tables) {
    if (root.has(name)) benchmark.*rows = read_rows(root[name]);
  }
  if (benchmark.table.empty()) root.fail("its table is empty");
  if (root.has("unavailable")) benchmark.unavailable = root["unavailable"].texts();
  return benchmark;
}

}  // namespace clatter
