# What the vision model is asked about a photo or a video's frame, and how its answer begins.
# Only the first sentence is kept: after that, a small model starts to invent.
question: Write a short caption for this photo.
lead: A
# Between the frames of a video.
later: "Then:"
