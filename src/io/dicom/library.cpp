// Between GDCM and Dataset.
#include <fmt/core.h>

#include "io/dicom/tags.hpp"
#include "support/errors.hpp"

#ifdef CLATTER_DICOM
#include <gdcmPixmapReader.h>
#include <gdcmSequenceOfItems.h>
#include <gdcmUIDGenerator.h>
#include <gdcmWriter.h>

#include <sstream>

#include "model/limits.hpp"

namespace clatter::dicom {
namespace {

gdcm::Tag library_tag(std::uint32_t number) {
  return {static_cast<std::uint16_t>(number >> 16), static_cast<std::uint16_t>(number)};
}

Dataset from_library(const gdcm::DataSet& from, const std::string& file) {
  Dataset dataset{file};
  for (const gdcm::DataElement& element : from.GetDES()) {
    if (element.GetTag().IsPrivate() || element.IsEmpty()) continue;
    const gdcm::ByteValue* const value = element.GetByteValue();
    const std::string_view bytes =
        value ? std::string_view(value->GetPointer(), value->GetLength()) : "";
    Dataset::Element& own = dataset.elements[element.GetTag().GetElementTag()];
    // Without a VR, only its first item's tag tells a sequence.
    if (value && !bytes.starts_with(std::string_view("\xFE\xFF\x00\xE0", 4))) {
      own.bytes = bytes;
    } else if (const gdcm::SmartPointer<gdcm::SequenceOfItems> sequence = element.GetValueAsSQ()) {
      for (std::size_t i = 1; i <= sequence->GetNumberOfItems(); ++i) {
        own.items.push_back(from_library(sequence->GetItem(i).GetNestedDataSet(), file));
      }
    }
  }
  return dataset;
}

void to_library(const Dataset& dataset, gdcm::DataSet& to) {
  for (const auto& [number, own] : dataset.elements) {
    gdcm::DataElement element(library_tag(number), 0, gdcm::VR::GetVRType(own.representation));
    if (element.GetVR() != gdcm::VR::SQ) {
      element.SetByteValue(own.bytes.data(), static_cast<std::uint32_t>(own.bytes.size()));
    } else {
      const gdcm::SmartPointer<gdcm::SequenceOfItems> sequence = gdcm::SequenceOfItems::New();
      for (const Dataset& item : own.items)
        to_library(item, sequence->AddNewUndefinedLengthItem().GetNestedDataSet());
      element.SetValue(*sequence);
      element.SetVLToUndefined();
    }
    to.Insert(element);
  }
}

/// Stops at the first byte of the pixels.
bool read_header(gdcm::Reader& reader, const std::filesystem::path& path) {
  const gdcm::Tag pixels = library_tag(tag::pixel_data.number);
  reader.SetFileName(path.c_str());
  return reader.CanRead() && reader.ReadUpToTag(pixels, {pixels});
}

/// The library fills what a short file lacks with zeros.
bool is_cut_short(const std::filesystem::path& path, std::size_t pixel_bytes) {
  gdcm::Reader reader;
  if (!read_header(reader, path)) return true;
  const gdcm::TransferSyntax syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  return !syntax.IsEncapsulated() && !syntax.IsEncoded() &&
         std::filesystem::file_size(path) < reader.GetStreamCurrentPosition() + pixel_bytes;
}

}  // namespace

void require_library() {
  static const bool silenced = (gdcm::Trace::WarningOff(), gdcm::Trace::ErrorOff(), true);
  static_cast<void>(silenced);
}

std::optional<Dataset> try_read(const std::filesystem::path& path) {
  require_library();
  gdcm::Reader reader;
  try {
    if (!read_header(reader, path)) return std::nullopt;
    return from_library(reader.GetFile().GetDataSet(), path.string());
  } catch (const gdcm::Exception&) {
    return std::nullopt;
  }
}

Pixels read_pixels(const std::filesystem::path& path) {
  require_library();
  const Dataset blamed{path.string()};
  gdcm::PixmapReader reader;
  reader.SetFileName(path.c_str());
  if (!reader.Read()) blamed.fail("its pixels are missing or damaged; copy or export it again");
  const gdcm::Pixmap& image = reader.GetPixmap();
  const gdcm::PixelFormat& format = image.GetPixelFormat();
  Pixels pixels{{image.GetColumns(), image.GetRows(),
                 image.GetNumberOfDimensions() > 2 ? image.GetDimension(2) : 1},
                {format.GetPixelRepresentation() == 1 ? VoxelEncoding::Kind::signed_integer
                                                      : VoxelEncoding::Kind::unsigned_integer,
                 format.GetBitsAllocated() / 8U}};
  if (format.GetSamplesPerPixel() != 1 || !std::has_single_bit(pixels.encoding.bytes))
    blamed.fail("its pixels are not single numbers");
  require_grid_size({1.0 * pixels.counts[0], 1.0 * pixels.counts[1], 1.0 * pixels.counts[2]});
  pixels.bytes.resize(image.GetBufferLength());
  if (is_cut_short(path, pixels.bytes.size()) || !image.GetBuffer(pixels.bytes.data()))
    blamed.fail("its pixels are cut short or cannot be decompressed; copy or export it again");
  return pixels;
}

std::string file_bytes(const Dataset& dataset) {
  require_library();
  std::ostringstream out;
  gdcm::Writer writer;
  writer.SetStream(out);
  writer.GetFile().GetHeader().SetDataSetTransferSyntax(
      gdcm::TransferSyntax::ExplicitVRLittleEndian);
  to_library(dataset, writer.GetFile().GetDataSet());
  if (!writer.Write()) throw SystemError("GDCM could not encode the file");
  return std::move(out).str();
}

std::string new_uid() { return gdcm::UIDGenerator().Generate(); }

}  // namespace clatter::dicom

#else

namespace clatter::dicom {
namespace {

[[noreturn]] void throw_absent() {
  throw InputError(
      "this clatter was built without DICOM; install GDCM (apt install libgdcm-dev) and build it "
      "again");
}

}  // namespace

void require_library() { throw_absent(); }
std::optional<Dataset> try_read(const std::filesystem::path& /*path*/) { throw_absent(); }
Pixels read_pixels(const std::filesystem::path& /*path*/) { throw_absent(); }
std::string file_bytes(const Dataset& /*dataset*/) { throw_absent(); }
std::string new_uid() { throw_absent(); }

}  // namespace clatter::dicom
#endif
