"""Writes small DICOM objects with pydicom. Lengths are in mm."""

from pathlib import Path

import numpy
from pydicom import Dataset, FileMetaDataset, uid

FRAME = "1.2.3.4"
SECRET = "Confidential"


def item(**elements):
    dataset = Dataset()
    for keyword, value in elements.items():
        setattr(dataset, keyword, value)
    return dataset


def save(path, modality, sop_class, compression=None, **elements):
    common = {
        "Modality": modality,
        "SOPClassUID": sop_class,
        "SOPInstanceUID": uid.generate_uid(entropy_srcs=[str(path)]),
        "SeriesInstanceUID": f"1.2.3.{len(modality)}",
        "StudyInstanceUID": "1.2.3",
        "FrameOfReferenceUID": FRAME,
        "PatientName": f"{SECRET}^Name",
        "PatientID": f"{SECRET}42",
    }
    dataset = item(**common | elements)
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    if compression:
        dataset.compress(compression, encoding_plugin="pydicom")
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    dataset.save_as(path, enforce_file_format=True)
    return str(path)


def write_ct(folder, numbers, heights, corner, cosines=(1, 0, 0, 0, 1, 0), pixel=(10, 10), **more):
    """The files' names are in no order. Each slice has an intercept of its own."""
    for k, (plane, z) in enumerate(zip(numbers, heights, strict=True)):
        elements = {
            "ImagePositionPatient": [*corner, z],
            "ImageOrientationPatient": list(cosines),
            "PixelSpacing": list(pixel),
            "Rows": plane.shape[0],
            "Columns": plane.shape[1],
            "SamplesPerPixel": 1,
            "PhotometricInterpretation": "MONOCHROME2",
            "BitsAllocated": 16,
            "BitsStored": 16,
            "HighBit": 15,
            "PixelRepresentation": 0,
            "RescaleSlope": 0.5,
            "RescaleIntercept": -1024 - k,
            "PixelData": (2 * (plane + 1024 + k)).astype("<u2").tobytes(),
        }
        save(f"{folder}/{k * 7 % 23}", "CT", uid.CTImageStorage, **elements | more)


def write_water(folder, **more):
    """A 20 cm cube about the origin."""
    write_ct(folder, numpy.zeros((20, 20, 20)), range(-95, 100, 10), (-95, -95), **more)


def square(low, high, z):
    points = [low, low, z, high, low, z, high, high, z, low, high, z]
    return item(ContourGeometricType="CLOSED_PLANAR", ContourData=points)


def write_structures(path, structures, frame=FRAME):
    """Each is a name, a type, its contours and a relative electron density or None."""
    rois, outlines, observations = [], [], []
    for number, (name, kind, contours, density) in enumerate(structures, 1):
        rois.append(item(ROINumber=number, ROIName=name, ReferencedFrameOfReferenceUID=frame))
        outlines.append(item(ReferencedROINumber=number, ContourSequence=contours))
        observations.append(item(ReferencedROINumber=number, RTROIInterpretedType=kind))
        if density:
            observations[-1].ROIPhysicalPropertiesSequence = [
                item(ROIPhysicalProperty="REL_ELEC_DENSITY", ROIPhysicalPropertyValue=density)
            ]
    return save(
        path,
        "RTSTRUCT",
        uid.RTStructureSetStorage,
        StructureSetROISequence=rois,
        ROIContourSequence=outlines,
        RTROIObservationsSequence=observations,
    )


def opening(device, positions):
    return item(RTBeamLimitingDeviceType=device, LeafJawPositions=list(positions))


def beam(first=None, later=({},), devices=(), **more):
    """100 MU of 6 MV through 10 x 10 cm, but for what is given. Later points hold only changes."""
    start = {
        "NominalBeamEnergy": 6,
        "GantryAngle": 0,
        "BeamLimitingDeviceAngle": 0,
        "PatientSupportAngle": 0,
        "IsocenterPosition": [0, 0, 0],
        "BeamLimitingDevicePositionSequence": [opening("X", [-50, 50]), opening("Y", [-50, 50])],
    }
    points = [
        item(**{"CumulativeMetersetWeight": 2 * i / len(later)} | point)
        for i, point in enumerate([start | (first or {}), *later])
    ]
    elements = {
        "RadiationType": "PHOTON",
        "BeamLimitingDeviceSequence": list(devices),
        "FinalCumulativeMetersetWeight": 2,
        "NumberOfControlPoints": len(points),
        "ControlPointSequence": points,
    }
    return item(**elements | more)


def write_plan(path, beams, position="HFS", **more):
    references = []
    for number, each in enumerate(beams, 1):
        each.BeamNumber = number
        references.append(item(ReferencedBeamNumber=number, BeamMeterset=100))
    group = item(
        FractionGroupNumber=1, NumberOfFractionsPlanned=5, ReferencedBeamSequence=references
    )
    return save(
        path,
        "RTPLAN",
        uid.RTPlanStorage,
        BeamSequence=beams,
        FractionGroupSequence=[group],
        PatientSetupSequence=[item(PatientSetupNumber=1, PatientPosition=position)],
        **more,
    )
