"""TopicLab: how many topics a pile of Chinese or English text holds, and what they are."""
