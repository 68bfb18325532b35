#!/usr/bin/perl
# An OAI-PMH provider whose XML, argument checks and HTTP are all libhttp-oai-perl's and libwww's.
# It knows only days, and prints its base URL. Once the file named by its argument exists, one
# record has changed and another is deleted.
use strict;
use warnings;
use utf8;
use HTTP::Daemon;
use HTTP::OAI;
use HTTP::OAI::Metadata::OAI_DC;
use HTTP::OAI::Repository qw(validate_request);
use POSIX qw(strftime);
use XML::LibXML::SAX::Builder;

my ($changed) = @ARGV;
my $PAGE = 10;
my $daemon = HTTP::Daemon->new(LocalAddr => '127.0.0.1') or die "cannot listen: $!";
my $base = 'http://127.0.0.1:' . $daemon->sockport . '/oai';

sub rows {
  my @rows = map { { id => $_, date => '2020-05-01', title => "Kartta & väylä $_" } } 1 .. 25;
  return @rows unless -e $changed;
  $_->{date} = strftime('%Y-%m-%d', gmtime) for @rows[0, 1];
  $rows[0]{title} = 'Revised';
  $rows[1]{status} = 'deleted';
  return @rows;
}

sub header {
  my ($row) = @_;
  return HTTP::OAI::Header->new(
    identifier => "oai:example.org:$row->{id}", datestamp => $row->{date}, status => $row->{status});
}

sub record {
  my ($row) = @_;
  my $record = HTTP::OAI::Record->new(header => header($row));
  $record->metadata(HTTP::OAI::Metadata::OAI_DC->new(dc => { title => [$row->{title}] }))
    unless $row->{status};
  return $record;
}

sub list {
  my (%query) = @_;
  my ($offset, $from) = split / & /, $query{resumptionToken} // '0 & ' . ($query{from} // '0000');
  return HTTP::OAI::Error->new(code => 'badArgument') if length $from > 10;
  my @rows = grep { $_->{date} ge $from } rows();
  return HTTP::OAI::Error->new(code => 'noRecordsMatch') unless @rows;
  my $list = "HTTP::OAI::$query{verb}"->new;
  my $item = $query{verb} eq 'ListRecords' ? \&record : \&header;
  $list->item($item->($_)) for grep { defined } @rows[$offset .. $offset + $PAGE - 1];
  my $size = grep { defined } @rows;
  $offset += $PAGE;
  $list->resumptionToken(HTTP::OAI::ResumptionToken->new(
    resumptionToken => "$offset & $from", completeListSize => $size)) if $offset < $size;
  return $list;
}

sub answer {
  my (%query) = @_;
  my ($error) = validate_request(%query);
  return $error if $error;
  return HTTP::OAI::Error->new(code => 'noSetHierarchy') if $query{verb} eq 'ListSets';
  return HTTP::OAI::Identify->new(
    repositoryName => 'Map room', baseURL => $base, adminEmail => 'oai@example.org',
    earliestDatestamp => '2020-05-01', deletedRecord => 'persistent', granularity => 'YYYY-MM-DD',
  ) if $query{verb} eq 'Identify';
  return list(%query) if $query{verb} ne 'ListMetadataFormats';
  my $formats = HTTP::OAI::ListMetadataFormats->new;
  $formats->metadataFormat(HTTP::OAI::MetadataFormat->new(
    metadataPrefix => 'oai_dc', schema => 'http://www.openarchives.org/OAI/2.0/oai_dc.xsd',
    metadataNamespace => 'http://www.openarchives.org/OAI/2.0/oai_dc/'));
  return $formats;
}

$| = 1;
print "$base\n";
while (my $client = $daemon->accept) {
  my $request = $client->get_request or next;
  my $answer = answer($request->uri->query_form);
  my $response = HTTP::OAI::Response->new(requestURL => "$base?" . $request->uri->query);
  $answer->isa('HTTP::OAI::Error') ? $response->error($answer) : $response->content($answer);
  my $builder = XML::LibXML::SAX::Builder->new;
  my $driver = HTTP::OAI::SAX::Driver->new(Handler => $builder);
  $driver->start_oai_pmh;
  $response->generate($driver);
  $driver->end_oai_pmh;
  my @headers = ('Content-Type' => 'text/xml', Connection => 'close');
  $client->send_response(HTTP::Response->new(200, 'OK', \@headers, $builder->result->toString));
  $client->close;
}
